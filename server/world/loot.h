/* Loose cargo: what wrecks drop, what pilots jettison, and scooping it. */
#pragma once

#include "server/world/bubble.h"

enum { SPILL_CANISTERS_MAX = 35 };

/* `victim` is blowing up. A laser leaves an AI ship's cargo and plates, a mining laser leaves an
 * asteroid's splinters, and a pilot who was killed by a pilot spills their hold. */
void loot_drop(Bubble *bubble, Object *victim);

/* Throws one tonne out behind a pilot's ship, with the legal penalty if that is due. Returns false,
 * and changes nothing, unless the ship is alive and carries that good and the bubble has room. */
bool loot_jettison(Pilot *pilot, Good good);

/* Leaves an empty hull in place of the ship of a pilot who has ejected. It pays no bounty, drops
 * nothing and does no damage, because insurance replaces it for free. */
void loot_leave_hull(Bubble *bubble, const Object *ship);

/* A pilot's ship has touched `object`. False if that is a collision rather than a scoop. */
bool loot_scoop(Bubble *bubble, const Object *ship, Object *object);
