/* What floats about to be picked up: what wrecks leave, what pilots throw out, and scooping it. */
#pragma once

#include "server/world/bubble.h"

/* Throws one tonne out behind a pilot's ship, with the law's penalty if that is due. False, with
 * nothing changed, unless they are flying a sound ship with such cargo and the bubble has room. */
bool loot_jettison(Pilot *pilot, Good good);
