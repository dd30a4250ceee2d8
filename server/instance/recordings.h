/* The folder of recordings: the library that the game writes to and lends from.
 *
 * Every touch of the disk is an errand, run in order on libuv's thread pool, so a slow disk never
 * holds up a tick. If the disk fails or falls far behind, that recording ends there and the game
 * goes on. The oldest recordings are deleted to keep within the limit. */
#pragma once

#include "server/core/recording_store.h"

typedef struct Host Host;
typedef struct Recordings Recordings;

/* It makes no folder until there is something to put in it. */
Recordings *recordings_open(Host *host);
RecordingStore recordings_recording_store(Recordings *recordings);

/* A player has gone, and gives up their place, so that the queue is never longer than the crowd. */
void recordings_forget(Recordings *recordings, uint32_t player_id);

/* After each tick: sets the waiting errands going, with one borrower's request among them. */
void recordings_tick(Recordings *recordings, double now_s);

/* Once the loop has closed and the game has gone: finishes the writing that is left. */
void recordings_close(Recordings *recordings);
