/* The delay buffer keeps copies of the live spectator frame until the spectators' delay has passed.
 *
 * Its memory is limited, and is divided into one equal share for each snapshot in the delay. Scenes
 * that somebody is watching are always copied. If they need three shares, the next two frames are
 * skipped, so spectators get a third as many snapshots. Other scenes are copied if they fit in the
 * rest of the last share, so that switching to another pilot is usually instant. */
#pragma once

#include "server/spectate/spectator_frame.h"

enum { DELAY_BUFFER_BYTES = 256 << 20 };

typedef struct DelayBuffer DelayBuffer;

DelayBuffer *delay_buffer_create(int delay_ticks);
void delay_buffer_destroy(DelayBuffer *buffer);

/* Call it on every tick. The first `watched_count` scenes are the ones being watched. The list of
 * pilots is copied only when `list_fresh` says that it has been rebuilt. */
void delay_buffer_advance(DelayBuffer *buffer, Tick tick, const SpectatorFrame *live,
                          int watched_count, bool list_fresh);

/* The frame to show, which is at least the delay old. It is empty until that long has passed. */
const SpectatorFrame *delay_buffer_frame(const DelayBuffer *buffer);

/* Ticks until there is a frame to show; 0 from then on. */
int delay_buffer_wait_ticks(const DelayBuffer *buffer);

/* Ticks until the frame is sure to include a scene that has been watched since tick `since`. It is
 * 0 if the frame is already that new, or includes every scene. */
int delay_buffer_scene_wait_ticks(const DelayBuffer *buffer, Tick since);

size_t delay_buffer_bytes(const DelayBuffer *buffer);
