/* The delay buffer keeps copies of the live programme until the spectators' delay has passed.
 *
 * Its room is shared evenly among the snapshots of one delay. Scenes that are being watched are
 * always kept: if they take three shares, the next two frames are not made, and the picture comes a
 * third as often. Other scenes get what is left of a frame's last share, so that a move to another
 * pilot need not usually wait. */
#pragma once

#include "server/spectate/spectator_frame.h"

enum { DELAY_BUFFER_BYTES = 256 << 20 };

typedef struct DelayBuffer DelayBuffer;

DelayBuffer *delay_buffer_create(int delay_ticks);
void delay_buffer_destroy(DelayBuffer *delay_buffer);

/* Called on every tick. The first `watched_count` scenes are being watched. The roll is copied only
 * if it is fresh. */
void delay_buffer_advance(DelayBuffer *delay_buffer, Tick tick, const SpectatorFrame *live,
                          int watched_count, bool roll_fresh);

/* At least the delay old. It is empty until the delay buffer has turned for that long. */
const SpectatorFrame *delay_buffer_frame(const DelayBuffer *delay_buffer);

/* Until the first programme; 0 from then on. */
int delay_buffer_wait_ticks(const DelayBuffer *delay_buffer);

/* Until the programme is sure to have a scene that has been watched after tick `since`. It is 0 if
 * the programme is that new already, or has every scene. */
int delay_buffer_scene_wait_ticks(const DelayBuffer *delay_buffer, Tick since);

size_t delay_buffer_bytes(const DelayBuffer *delay_buffer);
