/* The docking computer's steering: a pure function from what the ship can see to ordinary controls.
 *
 * It keeps no state, so it can take over anywhere. It heads for a point out on the slot's axis,
 * going round the planet, sun and station when they are in the way, and jumping while it is far
 * off. From there it follows the axis in, and on the last stretch it rolls with the slot. It stays
 * stable when called only ten times a second. */
#pragma once

#include "common/rules/flight/flight.h"

/* How near an in-system jump may come to each centre. */
enum { JUMP_STATION_CLEARANCE = 16000, JUMP_BODY_CLEARANCE = 36000 };

/* All in the ship's own frame. */
typedef struct {
    Pose station;
    Vec3 planet, sun;
    double spin_rad; /* the station's, per beat */
    Motion motion;
    Handling handling;
} AutopilotView;

/* The analogue axes and the speed keys, and PRESS_JUMP for as long as a jump would help. */
Input autopilot_steer(const AutopilotView *view);
