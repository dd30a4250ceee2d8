/* What a system's planet and sun look like. It all follows from the system's seed, so everybody
 * sees the same, and none of it affects the rules. */
#pragma once

#include "client/render/colour.h"
#include "client/render/surface.h"
#include "common/rules/galaxy/galaxy.h"

enum { MOONS_MAX = 2 };

/* Lengths are in the planet's radii. */
typedef struct {
    double radius, orbit;
    double phase; /* radians around the orbit, at time zero */
} Moon;

typedef struct {
    SurfaceKind surface;
    uint64_t seed;
    Colour ground, lines, air;
    Vec3 pole;                     /* in the planet's frame */
    double ring_inner, ring_outer; /* in radii; both 0 if there are no rings */
    Moon moons[MOONS_MAX];
    int moon_count;
    int cities; /* lights on the night side */
} PlanetScenery;

typedef struct {
    Colour core, corona;
} SunScenery;

PlanetScenery scenery_planet(SystemId id);
SunScenery scenery_sun(SystemId id);
