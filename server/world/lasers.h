/* Laser fire. A shot is judged on the server's current tick, with no rewinding, because the
 * shooter's client has already predicted that same tick. */
#pragma once

#include "server/world/bubble.h"

/* The frame of the window that a ship's pilot is looking through. */
Pose lasers_window(const Object *ship);

/* The nearest thing in a pilot's sights, or with `hurtable` the nearest that they could hurt. */
const Object *lasers_nearest(const Bubble *bubble, const Object *ship, bool hurtable);

/* Cools a pilot's gun, and fires it if the trigger is held. */
void lasers_operate(Bubble *bubble, Object *ship);

/* An AI ship's shot at its target, which tactics have already judged to be a hit or a miss. */
void lasers_fire_at(Bubble *bubble, Object *ship, Object *target, bool hits);
