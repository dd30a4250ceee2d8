/* The processor time behind the charts: making a galaxy, and planning the routes from its westmost
 * system to every other. A galaxy has one size, and all eight are tried. */
#include <math.h>

#include "common/rules/galaxy/route.h"
#include "tests/support/measure.h"

enum { TANK_TENTHS = 70 };

int main(void)
{
    double galaxy_ms = 0, route_ms = 0;
    for (int number = 0; number < GALAXY_COUNT; number++) {
        Galaxy galaxy;
        double began_ms = measure_cpu_ms();
        galaxy_generate(&galaxy, number);
        galaxy_ms = fmax(galaxy_ms, measure_cpu_ms() - began_ms);
        int from = galaxy_nearest(&galaxy, (ChartPoint){0, UINT8_MAX / 2});
        for (int to = 0; to < GALAXY_SYSTEMS; to++) {
            Route route;
            began_ms = measure_cpu_ms();
            route_plan(&route, &galaxy, from, to, TANK_TENTHS);
            route_ms = fmax(route_ms, measure_cpu_ms() - began_ms);
        }
    }
    measure_row(galaxy_ms, "ms", "", "Charts: the slowest galaxy to make");
    measure_row(route_ms, "ms", "", "Charts: the slowest of 2,048 routes");
    return 0;
}
