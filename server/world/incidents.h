/* What makes a trip eventful, and a beginner's survivable. Both belong to the `beginners` rule. */
#pragma once

#include "server/world/bubble.h"

/* Draws the one incident of a trip from hyperspace to the station: pirates who are a fair fight, a
 * call for help, spilled cargo, or nothing. Returns whether anything happened. */
bool incidents_draw(Bubble *bubble, const Object *ship);

/* Whether the classic attackers would be too much for this pilot. */
bool incidents_spare(const Bubble *bubble, const Pilot *pilot);

/* Spawns pirates who are a fair fight for the pilot. */
void incidents_spawn_hold_up(Bubble *bubble, const Object *ship);

/* The pilot has dropped a canister. One ordinary pirate who is after them settles for it. */
void incidents_witness_jettison(Bubble *bubble, const Object *ship);
