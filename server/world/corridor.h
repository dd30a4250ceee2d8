/* The approach corridor: a cylinder out along the station's docking axis, which traffic control
 * wants clear before it lets a shuttle leave. */
#pragma once

#include "server/world/bubble.h"

/* `place` is in the station's frame. */
bool corridor_contains(Vec3 place);

/* The first ship in it, pilots before traffic, or NULL. Cargo, rocks and missiles do not count. */
const Object *corridor_first_blocker(const Bubble *bubble);
