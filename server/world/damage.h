/* Who may hurt whom, what a blow costs, and dying. */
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

/* `ship` has fired on `victim`, and done `damage`: the victim and the law take note. */
void damage_report_attack(Bubble *bubble, Object *ship, Object *victim, int damage);

/* Lands a blow: on the facing shield first, if the victim has shields, then on its energy.
 * A station only takes offence. */
void damage_deal(Bubble *bubble, Object *victim, Blow blow);

/* Dooms the victim whatever energy it has. */
void damage_destroy(Object *victim, Blow blow);

/* Turns the doomed into wrecks as their fuses run out, and clears old wrecks away. */
void damage_update_wrecks(Bubble *bubble);
