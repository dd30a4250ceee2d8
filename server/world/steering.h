/* How AI ships and missiles fly: short bursts on the turn counters, and nudges of speed. */
#pragma once

#include "server/world/bubble.h"

/* Changes speed by `listed` units, keeping it between rest and the type's greatest. */
void steering_accelerate(Object *object, int listed);

/* One steering decision towards `direction`, which is in the stored frame. */
void steering_towards(const Bubble *bubble, Object *object, Vec3 direction);
