#include "common/rules/flight/approach.h"

#include "common/base/sphere.h"

/* Cosines, in the original's 96ths: 26.4 and 22.0 degrees. */
static const double FACING_WITHIN = 86.0 / 96, AHEAD_WITHIN = 89.0 / 96;

ApproachFault approach_judge(const Pose *station)
{
    if (-station->nose.z < FACING_WITHIN)
        return APPROACH_ASKEW;
    if (vec_normalize(station->position).z < AHEAD_WITHIN)
        return APPROACH_OFF_CENTRE;
    return fabs(station->roof.x) < cos(APPROACH_ROLL_LIMIT_RAD) ? APPROACH_ROLLED : APPROACH_GOOD;
}

double approach_roll_error(const Pose *station)
{
    Vec3 slot = station->roof;
    return atan2(slot.x < 0 ? slot.y : -slot.y, fabs(slot.x));
}

double approach_roll_error_in(const Pose *station, double spin_rad, const Motion *motion,
                              const Handling *handling, double seconds)
{
    double own_rate =
        flight_stick_share(motion->roll, handling) * handling->max_roll * TURN_RATE_UNIT_RAD;
    return approach_roll_error(station) + (spin_rad - own_rate) * BEATS_PER_SECOND * seconds;
}

double approach_run(const Pose *station)
{
    return sphere_entry_distance(station->position, STATION_CONTACT_RADIUS);
}

ApproachFault approach_forecast(const Pose *station)
{
    Pose touching = *station;
    touching.position.z -= approach_run(station);
    return approach_judge(&touching);
}
