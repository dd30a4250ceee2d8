/* How an AI ship fights the target that its tactics have chosen. It makes attack runs: it closes
 * with its laser firing, swerves past, opens the range and comes round again, and never stops
 * moving. An AI pilot flies the same way, as well as its skill allows. */
#pragma once

#include "server/world/bubble.h"

/* Once a beat. `deciding` is true on the ship's tactics turn. */
void dogfight_beat(Bubble *bubble, Object *ship, Object *target, bool deciding);

/* The chance in 256, each beat, that an AI ship answers a missile with its E.C.M. */
int dogfight_ecm_reflex(const Object *ship);
