/* Seeded flights from hyperspace towards the station, by docking computer. Whoever turns up is
 * counted and then taken away, as if beaten at once. */
#pragma once

#include "server/core/settings.h"
#include "tests/support/test_system.h"

typedef struct {
    int trips;
    int rolls;   /* for encounters, outside the safe zone and with no lull running */
    int attacks; /* that those rolls brought */
    int clean;   /* trips that met no ship before the safe zone */
    int docked;
    int64_t ticks;
} TripTally;

typedef struct {
    Preset preset;
    SystemId system;
    HullId hull;
    bool to_dock; /* in an empty sky. Otherwise a trip has encounters, and ends at the safe zone */
} TripPlan;

/* The rules that a universe's bubbles have with this preset. */
BubbleRules trip_rules(Preset preset);

TripTally trips_fly(TripPlan plan, int count);

/* The shots that an AI pilot fires in that time at a target that is always in its sights. */
int trip_count_shots(Skill skill, LaserKind laser, int seconds);
