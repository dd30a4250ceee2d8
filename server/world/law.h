/* The law decides where pilots may fight each other, and what fighting does to their legal records.
 * It does not apply in a match. */
#pragma once

#include "server/world/bubble.h"

bool law_is_novice(const Bubble *bubble, const Pilot *pilot);

/* Why a pilot's ship can neither hurt nor be hurt by other pilots just now, or NOTICE_NONE. */
Notice law_truce(const Bubble *bubble, const Object *ship);

/* A pilot's ship has done `damage` to `victim`, which is 0 for launching a missile at it. */
void law_witness_attack(Bubble *bubble, const Object *ship, const Object *victim, int damage);

/* A pilot's ship has just landed the fatal hit on another pilot's. */
void law_witness_killing(Bubble *bubble, const Object *ship, const Object *victim);

/* Whether the station refuses this pilot, and sends Vipers after them. */
bool law_station_hostile(const Bubble *bubble, const Pilot *pilot);

/* Once a beat for each pilot's ship. */
void law_beat(Bubble *bubble, const Object *ship);
