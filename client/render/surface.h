/* The lines that are drawn on a planet, moon or sun: coasts, cloud bands, craters and so on. Most
 * are contours of a noise field, traced by marching squares. Tracing takes too long for every
 * frame, so the last few surfaces are kept. */
#pragma once

#include <stdint.h>

#include "common/base/vec.h"

typedef enum {
    SURFACE_OCEANS,
    SURFACE_BANDS,
    SURFACE_CRATERS,
    SURFACE_DUNES,
    SURFACE_CRACKS,
    SURFACE_MOON,
    SURFACE_PLASMA,
    SURFACE_KIND_COUNT,
} SurfaceKind;

/* Its ends are on the unit sphere, whose pole is y. */
typedef struct {
    Vec3 from, to;
    double strength; /* from 0 to 1; the faint lines are fine detail */
} SurfaceLine;

enum { SURFACE_CITIES = 320, SURFACES_KEPT = 4 };

typedef struct {
    SurfaceKind kind;
    uint64_t seed;
    SurfaceLine *lines;
    int line_count, line_capacity;
    Vec3 cities[SURFACE_CITIES]; /* in clusters, on high ground */
} Surface;

/* It starts zeroed. */
typedef struct {
    Surface surfaces[SURFACES_KEPT];
    uint64_t last_used[SURFACES_KEPT], uses;
} SurfaceCache;

/* The result is valid until the next call. */
const Surface *surface_cache_get(SurfaceCache *cache, SurfaceKind kind, uint64_t seed);

void surface_cache_clear(SurfaceCache *cache);
