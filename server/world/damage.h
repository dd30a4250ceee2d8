/* Damage: who may hurt whom, how much a hit takes, and how objects are destroyed. */
#pragma once

#include "server/world/bubble.h"

enum { WRECK_TICKS = 60 * TICKS_PER_BEAT };

/* Why a weapon of `attacker`, which is NULL for an AI ship's, would do nothing to `victim`;
 * NOTICE_NONE when it would hurt. */
Notice damage_forbidden(const Pilot *attacker, const Object *victim);

/* A blow from `source`, blamed on its pilot or on whoever launched it. */
Blow blow_from(const Object *source, Cause cause, int amount);

static inline bool blow_is_weapon(const Blow *blow)
{
    return blow->cause == CAUSE_LASER || blow->cause == CAUSE_MISSILE;
}

/* The ship or wreck of the pilot who is to blame. NULL if there is none, or they have left. */
Object *blow_attacker(const Bubble *bubble, const Blow *blow);

/* Tells the victim's AI and the law that `ship` has fired on `victim` and done `damage`. */
void damage_report_attack(Bubble *bubble, Object *ship, Object *victim, int damage);

/* Applies a hit to the facing shield, if the victim has shields, and then to its energy. A station
 * takes no damage, but turns hostile. */
void damage_deal(Bubble *bubble, Object *victim, Blow blow);

/* Starts the victim's destruction, whatever energy it has left. */
void damage_destroy(Object *victim, Blow blow);

/* Turns doomed objects into wrecks when their fuse_ticks run out, and removes old wrecks. */
void damage_update_wrecks(Bubble *bubble);
