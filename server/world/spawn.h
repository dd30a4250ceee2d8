/* How AI ships and loose objects come into a bubble, and how they go when nobody is near. */
#pragma once

#include "server/world/bubble.h"

enum { LOCAL_RANGE = 57600 }; /* a pilot's own stretch of space */

/* Adds an object at rest with the bubble's next registration. NULL when there is no room: half of
 * the slots are kept back, so that no amount of litter can stop a pilot launching. */
Object *spawn_object(Bubble *bubble, ObjectType type, const Pose *pose);

/* A ship sets out from `parent`, and takes up its quarrels. */
Object *spawn_launch(Bubble *bubble, const Object *parent, ObjectType type);

/* Where Unbound puts an arrival, in the pilot's frame, for two random bytes. */
Vec3 spawn_scattered_spot(uint8_t r, uint8_t q);

/* Once a beat: clears away what every pilot has left behind, and cargo that has lain too long. */
void spawn_remove_expired(Bubble *bubble);
