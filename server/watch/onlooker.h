/* One guest's place in the gallery: whom they are with, and the messages held back from them. */
#pragma once

#include <sys/queue.h>

#include "server/view/viewer.h"
#include "server/watch/reel.h"

typedef struct Guest Guest;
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
} Onlooker;

/* Keeps an encoded message until the delay has passed. */
void onlooker_hold(Guest *guest, const uint8_t *bytes, size_t size);

/* Sends the messages that were held on or before `tick`. */
void onlooker_release(Guest *guest, Tick tick);

/* Counts down to the reel's first programme. A pilot is picked from the live roll meanwhile, and
 * not named, so that the reel keeps their scene. */
void onlooker_wait(Guest *guest, const Roll *live, int wait_ticks);

/* Sets the guest's viewpoint in the programme that they are allowed, and tells them of changes.
 * `reel` is where that came from, or NULL if it is live. */
void onlooker_aim(Guest *guest, const Programme *programme, const Reel *reel);

/* Whether their last snapshot was of this same moment: the reel may show one for several. */
bool onlooker_is_up_to_date(const Guest *guest);

/* To the next pilot (1) or the one before (-1). */
void onlooker_step(Guest *guest, const Programme *programme, int step);
void onlooker_choose(Guest *guest, const Programme *programme, const MsgWatchPilot *wish);
void onlooker_send_list(Guest *guest, const Programme *programme, int first);
