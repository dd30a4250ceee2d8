/* What floats about to be picked up: what wrecks leave, what pilots throw out, and scooping it. */
#pragma once

#include "server/world/bubble.h"

enum { SPILL_CANISTERS_MAX = 35 };

/* `victim` is blowing up. A laser leaves an AI ship's cargo and plates, a mining laser leaves an
 * asteroid's splinters, and a pilot who was killed by a pilot spills their hold. */
void loot_drop(Bubble *bubble, const Object *victim);

/* Throws one tonne out behind a pilot's ship, with the law's penalty if that is due. False, with
 * nothing changed, unless they are flying a sound ship with such cargo and the bubble has room. */
bool loot_jettison(Pilot *pilot, Good good);

/* A pilot is taking to their pod, and an empty hull tumbles on in their ship's place. Insurance
 * replaces it, so it is worth nothing to anybody, and it hurts nobody. */
void loot_leave_hull(Bubble *bubble, const Object *ship);

/* A pilot's ship has touched `object`. False if that is a collision rather than a scoop. */
bool loot_scoop(Bubble *bubble, const Object *ship, Object *object);
