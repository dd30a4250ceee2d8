/* The I.F.F. unit, which reads the registration of a ship or station in the sights. */
#pragma once

#include "server/world/bubble.h"

/* Handles a pilot's I.F.F. key, and the query that it starts. The key also arms a missile, if one
 * is left. */
void identify_operate(Bubble *bubble, Object *ship);

/* Tells a pilot who has the unit what `target` is, and ends their query. */
void identify_read(Bubble *bubble, const Object *ship, const Object *target);
