/* Where in the universe a bubble is. */
#pragma once

#include "common/rules/galaxy/galaxy.h"
#include "server/world/object.h"

typedef enum { PLACE_ARENA, PLACE_SYSTEM, PLACE_WITCHSPACE } PlaceKind;

typedef struct {
    PlaceKind kind;
    StarSystem system;              /* in witchspace, the one that was left */
    ObjectRef station, planet, sun; /* always there in a system, and nowhere else */
} Place;
