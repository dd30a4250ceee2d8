/* The route planner. It assumes that the tank is filled at every stop. */
#pragma once

#include "common/rules/galaxy/galaxy.h"

typedef struct {
    int jumps;
    int fuel_tenths;               /* over all the jumps */
    uint8_t stops[GALAXY_SYSTEMS]; /* where each jump ends; the last is the destination */
} Route;

enum { ROUTE_UNREACHED = -1 };

/* The fewest jumps from one system to each, as far as `jumps_max`; ROUTE_UNREACHED beyond that. */
void route_count_jumps(int jumps[GALAXY_SYSTEMS], const Galaxy *galaxy, int from, int tank_tenths,
                       int jumps_max);

/* The fewest jumps between two system indices, and among those the least fuel. False, with an
 * empty route, if a gap is too wide for the tank. */
bool route_plan(Route *route, const Galaxy *galaxy, int from, int to, int tank_tenths);
