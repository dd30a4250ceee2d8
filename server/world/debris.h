/* Debris is whatever drifts with nobody flying it: loose cargo, and ships that have been abandoned.
 * Pilots can make any amount of it, so both its lifetime and its total are limited. */
#pragma once

#include "server/world/bubble.h"

enum { DEBRIS_MAX = 512 }; /* in one bubble; twice the largest hold */

/* Whether `object` is debris that is too old, or that nobody can ever scoop. */
bool debris_expired(const Bubble *bubble, const Object *object);

/* Call before adding a piece for `owner`, who may be NO_PILOT. At DEBRIS_MAX it removes one. */
void debris_make_room(Bubble *bubble, PilotId owner);
