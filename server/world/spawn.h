/* How AI ships and loose objects come into a bubble, and how they go when nobody is near. */
#pragma once

#include "server/world/bubble.h"

enum { LOCAL_RANGE = 57600 }; /* a pilot's own stretch of space */

/* Adds an object at rest, with the bubble's next registration. Returns NULL when there is no room.
 * Half of the slots are reserved for pilots and missiles, so that nothing can block a launch. */
Object *spawn_object(Bubble *bubble, ObjectType type, const Pose *pose);

/* Launches a ship from `parent`, with the same grudges. */
Object *spawn_launch(Bubble *bubble, const Object *parent, ObjectType type);

/* Where Unbound puts an arrival, in the pilot's frame, for two random bytes. */
Vec3 spawn_scattered_spot(uint8_t r, uint8_t q);

/* Once a beat. Removes objects that no pilot is near, and expired debris. */
void spawn_remove_expired(Bubble *bubble);
