#include "common/rules/flight/bodies.h"

#include <math.h>

#include "common/base/util.h"
#include "common/rules/flight/cockpit.h"

/* Both gauges work on the squared distance, in the original's units. */
static double height(double distance)
{
    return distance * distance / 0x1p24;
}

int body_altitude(double planet_distance)
{
    const double surface = 37;
    return (int)fmin(16 * sqrt(fmax(height(planet_distance) - surface, 0)), GAUGE_MAX);
}

int body_cabin_temperature(double sun_distance)
{
    const double at_centre = 285;
    return (int)fmax(at_centre - floor(height(sun_distance)), CABIN_TEMPERATURE_REST);
}
