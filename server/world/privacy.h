/* Who may know about whom. This is the only place that decides it.
 *
 * A commander with a scrambled registration must look offline to everybody outside their wing.
 * Any channel that would give a pilot's name, whereabouts or doings asks here first: snapshots,
 * chat, lists of pilots, the kill feed, spectating, the leaderboard, the news, letters and the
 * public pilot count. tests/unit/test_privacy.c plays one story and searches every channel; add a
 * new channel to it. */
#pragma once

#include "server/world/pilot.h"

/* The part of a pilot that privacy depends on. A scene keeps a copy for each of its pilots. */
typedef struct {
    PilotId id;
    Side side;
    bool scrambled;
} PrivacyKey;

/* The observer that stands for spectators and for anybody outside the game. A spectator stays the
 * public even while looking out of a wing member's cockpit. */
#define PRIVACY_PUBLIC ((PrivacyKey){NO_PILOT, NO_SIDE, false})

/* NULL gives PRIVACY_PUBLIC. */
static inline PrivacyKey privacy_key(const Pilot *pilot)
{
    return pilot ? (PrivacyKey){pilot->id, pilot->side, pilot->commander.scrambled}
                 : PRIVACY_PUBLIC;
}

/* Whether `observer` may be told who and where `subject` is. */
static inline bool privacy_reveals(PrivacyKey subject, PrivacyKey observer)
{
    return !subject.scrambled || subject.id == observer.id ||
           (subject.side != NO_SIDE && subject.side == observer.side);
}

/* An owner could ask witchspace-ctl anyway. A moderator sees no more than any pilot. */
static inline bool privacy_reveals_to_staff(PrivacyKey subject, PrivacyKey observer, bool is_owner)
{
    return is_owner || privacy_reveals(subject, observer);
}

/* The same question about live pilots. A NULL `observer` is the public. A NULL `subject`, which is
 * what a spectator's Player holds, has nothing to hide. */
static inline bool privacy_known_to(const Pilot *subject, const Pilot *observer)
{
    return privacy_reveals(privacy_key(subject), privacy_key(observer));
}

/* The same for a commander who is only in the store, and so in nobody's wing. */
static inline bool privacy_is_stored_public(bool scrambled)
{
    return !scrambled;
}

/* The same for a pilot on another node, where wings go by their stored ids. 0 is no wing. */
static inline bool privacy_reveals_across_nodes(bool scrambled, int64_t wing, int64_t observer_wing)
{
    return !scrambled || (wing != 0 && wing == observer_wing);
}

static inline bool privacy_is_public(const Pilot *subject)
{
    return privacy_known_to(subject, NULL);
}
