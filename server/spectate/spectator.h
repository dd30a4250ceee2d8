/* One player's place in the gallery: whom they are with, and the messages held back from them. */
#pragma once

#include <sys/queue.h>

#include "server/snapshot/viewer.h"
#include "server/spectate/delay_buffer.h"

typedef struct Player Player;
typedef struct HeldMessage HeldMessage;

/* Starts as all zeros. */
typedef struct {
    bool seated;
    int delay_ticks;

    PilotId pilot, second;
    bool chosen; /* by the onlooker, rather than for them */
    Tick with_pilot_since;
    int unseen_ticks;
    Pose last_seen; /* their pilot's ship, relative to the anchor */
    MsgWatching told;
    bool ever_told, second_shown;

    STAILQ_HEAD(, HeldMessage) held; /* oldest first; valid while `held_bytes` is not 0 */
    size_t held_bytes;
    double requests_full_at_s;
} Spectator;

/* Keeps an encoded message until the delay has passed. */
void spectator_hold(Player *player, const uint8_t *bytes, size_t size);

/* Sends the messages that were held on or before `tick`. */
void spectator_release(Player *player, Tick tick);

/* Counts down to the delay buffer's first programme. A pilot is picked from the live roll
 * meanwhile, and not named, so that the delay buffer keeps their scene. */
void spectator_wait(Player *player, const WatchList *live, int wait_ticks);

/* Sets the player's viewpoint in the programme that they are allowed, and tells them of changes.
 * `delay_buffer` is where that came from, or NULL if it is live. */
void spectator_aim(Player *player, const SpectatorFrame *spectator_frame,
                   const DelayBuffer *delay_buffer);

/* Whether their last snapshot was of this same moment: the delay buffer may show one for several.
 */
bool spectator_is_up_to_date(const Player *player);

/* To the next pilot (1) or the one before (-1). */
void spectator_step(Player *player, const SpectatorFrame *spectator_frame, int step);
void spectator_choose(Player *player, const SpectatorFrame *spectator_frame,
                      const MsgWatchPilot *wish);
void spectator_send_list(Player *player, const SpectatorFrame *spectator_frame, int first);
