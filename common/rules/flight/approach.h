/* Judges an approach to a station's slot. The server uses the result to dock, warn or bounce a
 * ship. The docking computer and the cockpit's docking aid use the same functions.
 *
 * `station` is always the station's pose in the ship's own frame. Its nose points out of the slot,
 * and the slot's long side runs along its roof. */
#pragma once

#include "common/rules/flight/flight.h"

enum { STATION_CONTACT_RADIUS = 208 }; /* a ship this near to the centre docks or bounces */

/* In the order in which a pilot must put them right. */
typedef enum {
    APPROACH_GOOD,
    APPROACH_ASKEW,      /* the slot does not face the ship */
    APPROACH_OFF_CENTRE, /* the station is not dead ahead */
    APPROACH_ROLLED,     /* the wings do not lie along the slot */
} ApproachFault;

/* How far the wings may be out, in radians: 33.6 degrees. */
#define APPROACH_ROLL_LIMIT_RAD 0.5857

/* The result if the ship touched the station now. */
ApproachFault approach_judge(const Pose *station);

/* The clockwise roll that would lay the wings along the slot, within a quarter turn either way. */
double approach_roll_error(const Pose *station);

/* What that error will have become in `seconds`, if ship and station keep rolling as they are. */
double approach_roll_error_in(const Pose *station, double spin_rad, const Motion *motion,
                              const Handling *handling, double seconds);

/* How far the ship flies straight on before it touches the station; INFINITY if it misses. */
double approach_run(const Pose *station);

/* The result if the ship flew straight on, at its present roll relative to the slot. approach_run()
 * must be finite. */
ApproachFault approach_forecast(const Pose *station);

/* Where the ship is, in the station's frame: z is the distance out along the slot's axis. */
static inline Vec3 approach_ship_place(const Pose *station)
{
    return frame_point_in(station, (Vec3){0});
}
