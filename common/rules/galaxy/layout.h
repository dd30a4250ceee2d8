/* Where things are in a system, the same for everybody. Positions are in the system's own frame:
 * the arrival point is the origin, with the planet ahead (+z) and the sun behind. */
#pragma once

#include "common/rules/flight/frame.h"
#include "common/rules/flight/object_type.h"
#include "common/rules/galaxy/galaxy.h"

typedef struct {
    Vec3 planet, sun;
    Pose station; /* between arrival point and planet; its nose, the slot, faces the planet */
    ObjectType planet_type;  /* crater or meridians */
    ObjectType station_type; /* Coriolis or Dodo */
} SystemLayout;

SystemLayout system_layout(const StarSystem *system);

ObjectType system_station_type(const StarSystem *system);
