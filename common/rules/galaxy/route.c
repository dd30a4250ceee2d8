#include "common/rules/galaxy/route.h"

typedef struct {
    int jumps, fuel_tenths, previous;
} Reach;

/* A breadth-first search. All systems n jumps out are expanded before any further one, so a
 * system's cheapest route is known by the time it is expanded. */
static void explore(Reach reach[GALAXY_SYSTEMS], const Galaxy *galaxy, int from, int tank_tenths,
                    int jumps_max)
{
    for (int i = 0; i < GALAXY_SYSTEMS; i++)
        reach[i] = (Reach){.jumps = i == from ? 0 : ROUTE_UNREACHED};
    int queue[GALAXY_SYSTEMS] = {from};
    for (int head = 0, tail = 1; head < tail && reach[queue[head]].jumps < jumps_max; head++) {
        int here = queue[head];
        for (int there = 0; there < GALAXY_SYSTEMS; there++) {
            Reach *best = &reach[there];
            int fuel = chart_distance(galaxy->systems[here].place, galaxy->systems[there].place);
            if (fuel == 0 || fuel > tank_tenths) /* the drive cannot make a jump of no length */
                continue;
            Reach offer = {reach[here].jumps + 1, reach[here].fuel_tenths + fuel, here};
            if (best->jumps == ROUTE_UNREACHED) {
                queue[tail++] = there;
                *best = offer;
            } else if (offer.jumps == best->jumps && offer.fuel_tenths < best->fuel_tenths) {
                *best = offer;
            }
        }
    }
}

void route_count_jumps(int jumps[GALAXY_SYSTEMS], const Galaxy *galaxy, int from, int tank_tenths,
                       int jumps_max)
{
    Reach reach[GALAXY_SYSTEMS];
    explore(reach, galaxy, from, tank_tenths, jumps_max);
    for (int i = 0; i < GALAXY_SYSTEMS; i++)
        jumps[i] = reach[i].jumps;
}

bool route_plan(Route *route, const Galaxy *galaxy, int from, int to, int tank_tenths)
{
    Reach reach[GALAXY_SYSTEMS];
    explore(reach, galaxy, from, tank_tenths, GALAXY_SYSTEMS);
    *route = (Route){0};
    if (reach[to].jumps == ROUTE_UNREACHED)
        return false;
    route->jumps = reach[to].jumps;
    route->fuel_tenths = reach[to].fuel_tenths;
    for (int stop = to; stop != from; stop = reach[stop].previous)
        route->stops[reach[stop].jumps - 1] = (uint8_t)stop;
    return true;
}
