/* How AI ships and missiles fly: short bursts on the turn counters, and nudges of speed. */
#pragma once

#include "server/world/bubble.h"

enum { STEERING_BURST_BEATS = 3 }; /* the classic ships' */

/* Changes speed by `listed` units, keeping it between rest and the type's greatest. */
void steering_accelerate(Object *object, int listed);

/* Starts a turn towards `direction`, which is in the stored frame, pitching for at most
 * `burst_beats`. Returns the cosine of the angle that it was off by. */
double steering_aim(const Bubble *bubble, Object *object, Vec3 direction, int burst_beats);

/* One classic steering decision: aims, speeds up if that way is ahead, and brakes if it is not. */
void steering_towards(const Bubble *bubble, Object *object, Vec3 direction);

/* `beats` on a turn counter, one way or the other at random. */
int16_t steering_either_way(Rng *rng, int beats);
