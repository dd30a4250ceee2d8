#include "client/render/surface.h"

#include <stdlib.h>

#include "common/base/rng.h"
#include "common/base/util.h"
#include "common/rules/flight/frame.h"

enum { ROWS = 80, COLUMNS = 2 * ROWS, CONTOURS_MAX = 5, CITIES_PER_CLUSTER = 8 };

typedef struct {
    double level, strength; /* a strength of 0 ends the list */
} Contour;

/* The height at a point is noise, or with `stripes` a wave from pole to pole that noise bends. */
typedef struct {
    double frequency;
    int octaves;
    double stripes, bending;
    Contour contours[CONTOURS_MAX];
    int craters, granules;
    bool meridians;
} Recipe;

static const Recipe RECIPES[SURFACE_KIND_COUNT] = {
    [SURFACE_OCEANS] = {1.7, 5, .contours = {{0.1, 1}, {0.3, 0.42}, {0.5, 0.42}, {0.03, 0.2}},
                        .meridians = true},
    [SURFACE_BANDS] = {2.6, 3, 17, 2.1, .contours = {{0.55, 0.9}, {-0.35, 0.36}}},
    [SURFACE_CRATERS] = {1.9, 4, .contours = {{-0.2, 0.36}, {0.35, 0.3}}, .craters = 110},
    [SURFACE_DUNES] = {1.5, 3, 7, 11, .contours = {{0, 0.7}}},
    [SURFACE_CRACKS] = {3.3, 4, .contours = {{0, 0.95}, {0.07, 0.3}, {-0.5, 0.4}}},
    [SURFACE_MOON] = {1, 1, .craters = 22},
    [SURFACE_PLASMA] = {5, 2, .granules = 3200},
};

/* From -1 to 1. */
static double lattice_value(uint64_t seed, int x, int y, int z)
{
    uint32_t hash = (uint32_t)seed + (uint32_t)x * 0x8DA6B343u + (uint32_t)y * 0xD8163841u +
                    (uint32_t)z * 0xCB1AB31Fu;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    hash = (hash ^ hash >> 13) * 0x297A2D39u;
    return hash * (2.0 / UINT32_MAX) - 1;
}

static double smooth_mix(double a, double b, double share)
{
    return a + (b - a) * share * share * (3 - 2 * share);
}

/* Every coordinate must be positive. */
static double value_noise(uint64_t seed, Vec3 at)
{
    int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    double edges[4];
    for (int i = 0; i < COUNT_OF(edges); i++)
        edges[i] = smooth_mix(lattice_value(seed, x, y + i % 2, z + i / 2),
                              lattice_value(seed, x + 1, y + i % 2, z + i / 2), at.x - x);
    return smooth_mix(smooth_mix(edges[0], edges[1], at.y - y),
                      smooth_mix(edges[2], edges[3], at.y - y), at.z - z);
}

static double height_at(const Surface *surface, Vec3 point)
{
    /* Each octave is turned, so that the lattice's axes do not show. */
    const Pose turn = {{0, 0, 0}, {0, 0.8, 0.6}, {-0.8, 0.36, -0.48}, {-0.6, -0.48, 0.64}};
    const Recipe *recipe = &RECIPES[surface->kind];
    double noise = 0, scale = 1;
    Vec3 at = point;
    for (int octave = 0; octave < recipe->octaves; octave++) {
        at = frame_direction_in(&turn, at);
        Vec3 positive = vec_scale(vec_add(at, (Vec3){2, 2, 2}), recipe->frequency * scale);
        noise += value_noise(surface->seed + octave, positive) / scale;
        scale *= 2;
    }
    return recipe->stripes > 0 ? sin(recipe->stripes * point.y + recipe->bending * noise) : noise;
}

static void add_line(Surface *surface, Vec3 from, Vec3 to, double strength)
{
    surface->lines = array_reserve(surface->lines, surface->line_count, &surface->line_capacity,
                                   sizeof *surface->lines);
    surface->lines[surface->line_count++] = (SurfaceLine){from, to, strength};
}

typedef struct {
    Vec3 point;
    double height;
} Sample;

/* `corners` go around one cell of the grid. */
static void trace_cell(Surface *surface, const Sample *const corners[4], Contour contour)
{
    Vec3 crossings[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const Sample *a = corners[i], *b = corners[(i + 1) % 4];
        if ((a->height < contour.level) != (b->height < contour.level))
            crossings[count++] = vec_normalize(vec_lerp(
                a->point, b->point, (contour.level - a->height) / (b->height - a->height)));
    }
    for (int i = 0; i + 1 < count; i += 2)
        add_line(surface, crossings[i], crossings[i + 1], contour.strength);
}

static void trace_contours(Surface *surface)
{
    const Contour *contours = RECIPES[surface->kind].contours;
    Sample rows[2][COLUMNS];
    Vec3 equator[COLUMNS];
    for (int x = 0; x < COLUMNS; x++)
        equator[x] = (Vec3){cos(2 * PI * x / COLUMNS), 0, sin(2 * PI * x / COLUMNS)};
    for (int y = 0; y <= ROWS && contours[0].strength > 0; y++) {
        Sample *row = rows[y % 2], *above = rows[1 - y % 2];
        double across = sin(PI * y / ROWS), up = cos(PI * y / ROWS);
        for (int x = 0; x < COLUMNS; x++) {
            row[x].point = vec_along((Vec3){0, up, 0}, equator[x], across);
            row[x].height = height_at(surface, row[x].point);
        }
        for (int x = 0; x < COLUMNS && y > 0; x++) {
            int next = (x + 1) % COLUMNS;
            const Sample *corners[] = {&above[x], &above[next], &row[next], &row[x]};
            for (int i = 0; i < CONTOURS_MAX && contours[i].strength > 0; i++)
                trace_cell(surface, corners, contours[i]);
        }
    }
}

/* The circle that lies `angle` from `axis`. */
static void add_circle(Surface *surface, Vec3 axis, double angle, double strength)
{
    Pose axes = pose_facing((Vec3){0, 0, 0}, axis, (Vec3){axis.y, axis.z, -axis.x});
    int sides = 8 + (int)(80 * sin(angle));
    Vec3 from = {0, 0, 0};
    for (int corner = 0; corner <= sides; corner++) {
        double around = 2 * PI * corner / sides;
        Vec3 to = frame_direction_out(
            &axes, (Vec3){sin(angle) * cos(around), sin(angle) * sin(around), cos(angle)});
        if (corner > 0)
            add_line(surface, from, to, strength);
        from = to;
    }
}

/* Largest first. A crater that would cut an earlier one is left out. */
static void add_craters(Surface *surface, Rng *rng)
{
    enum { CRATERS_MAX = 128 };
    const double largest = 0.42, terraced_from = 0.11;
    Vec3 centres[CRATERS_MAX];
    double angles[CRATERS_MAX];
    int count = 0;
    for (int i = 0; i < min_int(RECIPES[surface->kind].craters, CRATERS_MAX); i++) {
        Vec3 centre = rng_direction(rng);
        double angle = largest / pow(i + 1, 0.56);
        bool clear = true;
        for (int other = 0; other < count; other++)
            clear &= !vec_within(centre, centres[other], angle + angles[other]);
        if (!clear)
            continue;
        centres[count] = centre;
        angles[count++] = angle;
        add_circle(surface, centre, angle, 1);
        if (angle > terraced_from)
            add_circle(surface, vec_normalize(vec_along(centre, rng_direction(rng), 0.12 * angle)),
                       0.74 * angle, 0.42);
    }
}

/* Ragged cells, spread evenly along a golden spiral. They are brightest on high ground. */
static void add_granules(Surface *surface, Rng *rng)
{
    enum { SIDES = 6 };
    const double golden_angle = PI * (3 - sqrt(5));
    int count = RECIPES[surface->kind].granules;
    for (int i = 0; i < count; i++) {
        double up = 1 - (2.0 * i + 1) / count, across = sqrt(1 - up * up),
               spacing = 2 / sqrt(count);
        Vec3 centre = {across * cos(golden_angle * i), up, across * sin(golden_angle * i)};
        double strength = 0.55 + 0.7 * height_at(surface, centre);
        Pose cell = pose_facing(centre, centre, rng_direction(rng));
        Vec3 corners[SIDES];
        for (int corner = 0; corner < SIDES; corner++) {
            double reach = spacing * rng_real(rng, 0.5, 0.95) * clamp(0.5 + strength, 0, 1);
            Vec3 local = {reach * cos(2 * PI * corner / SIDES),
                          reach * sin(2 * PI * corner / SIDES), 0};
            corners[corner] = vec_normalize(frame_point_out(&cell, local));
        }
        for (int corner = 0; corner < SIDES && strength > 0.1; corner++)
            add_line(surface, corners[corner], corners[(corner + 1) % SIDES], fmin(strength, 1));
    }
}

static void add_cities(Surface *surface, Rng *rng)
{
    enum { SITES_TRIED = 5 };
    const double sprawl = 0.075;
    Vec3 capital = {0, 1, 0};
    for (int i = 0; i < SURFACE_CITIES; i++) {
        for (int tried = 0; i % CITIES_PER_CLUSTER == 0 && tried < SITES_TRIED; tried++) {
            Vec3 site = rng_direction(rng);
            if (tried == 0 || height_at(surface, site) > height_at(surface, capital))
                capital = site;
        }
        surface->cities[i] = vec_normalize(vec_along(capital, rng_direction(rng), sprawl));
    }
}

static void build(Surface *surface, SurfaceKind kind, uint64_t seed)
{
    const double meridian_strength = 0.3;
    Rng rng = {seed};
    surface->kind = kind;
    surface->seed = seed;
    surface->line_count = 0;
    trace_contours(surface);
    add_craters(surface, &rng);
    add_granules(surface, &rng);
    add_cities(surface, &rng);
    if (RECIPES[kind].meridians) {
        add_circle(surface, (Vec3){0, 1, 0}, PI / 2, meridian_strength);
        add_circle(surface, (Vec3){1, 0, 0}, PI / 2, meridian_strength);
        add_circle(surface, (Vec3){0, 0, 1}, PI / 2, meridian_strength);
    }
}

const Surface *surface_cache_get(SurfaceCache *cache, SurfaceKind kind, uint64_t seed)
{
    int found = -1, oldest = 0;
    for (int i = 0; i < SURFACES_KEPT; i++) {
        const Surface *surface = &cache->surfaces[i];
        if (cache->last_used[i] && surface->kind == kind && surface->seed == seed)
            found = i;
        if (cache->last_used[i] < cache->last_used[oldest])
            oldest = i;
    }
    if (found < 0) {
        found = oldest;
        build(&cache->surfaces[found], kind, seed);
    }
    cache->last_used[found] = ++cache->uses;
    return &cache->surfaces[found];
}

void surface_cache_clear(SurfaceCache *cache)
{
    for (int i = 0; i < SURFACES_KEPT; i++)
        free(cache->surfaces[i].lines);
    *cache = (SurfaceCache){0};
}
