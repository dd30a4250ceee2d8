/* The server's folder of recordings, which the game writes to and players fetch from.
 *
 * All disk access runs on a worker, in order, so a slow disk never holds up a tick. If the disk
 * fails or falls far behind, that recording ends there and the game goes on. */
#pragma once

#include "common/base/error.h"
#include "common/platform/recording_files.h"
#include "server/core/recording_store.h"
#include "server/core/settings.h"
#include "server/world/object.h"

typedef struct Recordings Recordings;

typedef struct {
    const char *data_folder;
    const Settings *settings; /* must outlive it */
    /* Answers a player's request. Called only from recordings_update(). */
    void (*send)(void *context, PilotId player, const Message *message);
    void *context;
} RecordingsOptions;

/* It makes no folder until there is something to put in it. Returns null on failure. */
Recordings *recordings_open(const RecordingsOptions *options, Error *error);

/* Call it after the game is destroyed. It waits for the remaining writes. */
void recordings_close(Recordings *recordings);

/* The interface for the game. */
RecordingStore recordings_store(Recordings *recordings);

/* Reads which recordings anybody may have now. A later recordings_update() gives them to the
 * handler, which must free them. */
typedef void RecordingsHandler(void *context, RecordingFolder folder);
void recordings_list(Recordings *recordings, RecordingsHandler *handler, void *context);

/* Call it after each tick, with a monotonic time. It delivers finished work and starts more. */
void recordings_update(Recordings *recordings, double now_s);

/* Whether it needs more updates to finish its work. */
bool recordings_busy(const Recordings *recordings);

/* For a player who has left, so that the queue is never longer than the list of players. */
void recordings_cancel_request(Recordings *recordings, PilotId player);
