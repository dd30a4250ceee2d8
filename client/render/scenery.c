#include "client/render/scenery.h"

#include "common/base/rng.h"
#include "common/base/util.h"
#include "common/rules/galaxy/layout.h"

enum { RING_ODDS = 72, CITIES_PER_TENTH_BILLION = 4 }; /* odds are out of 256 */

typedef struct {
    SurfaceKind surface;
    uint32_t ground, lines, air;
} Climate;

/* In 1984 a planet had either meridians or a crater. Each still has the kind that it had then. */
static const Climate MERIDIAN_CLIMATES[] = {
    {SURFACE_BANDS, 0x521440, 0xFFA0C0, 0xFF78B8},  {SURFACE_OCEANS, 0x064A48, 0xF0E68C, 0x4CE8D0},
    {SURFACE_OCEANS, 0x30186A, 0xFF9AD8, 0xA888FF}, {SURFACE_OCEANS, 0x124418, 0xB8F068, 0x80E8A0},
    {SURFACE_BANDS, 0x5A3210, 0xFFC880, 0xFFB060},  {SURFACE_BANDS, 0x10286A, 0x88C8FF, 0x6890FF},
    {SURFACE_OCEANS, 0x0A3470, 0x7CF0A8, 0x58B4FF}, {SURFACE_BANDS, 0x3C4810, 0xE8F080, 0xC8E860},
};
static const Climate CRATER_CLIMATES[] = {
    {SURFACE_CRATERS, 0x5C2010, 0xFF9C68, 0xFF8858},
    {SURFACE_CRATERS, 0x30343C, 0xD8DCE8, 0x98A8C8},
    {SURFACE_CRATERS, 0x34285A, 0xC8B8FF, 0x9C88F0},
    {SURFACE_DUNES, 0x5A4210, 0xFFDC78, 0xFFD088},
    {SURFACE_DUNES, 0x501C28, 0xFFA088, 0xFF8888},
    {SURFACE_CRACKS, 0x28506A, 0xE0F8FF, 0xA8E4FF},
    {SURFACE_CRACKS, 0x300C08, 0xFF7028, 0xFF4820},
    {SURFACE_OCEANS, 0x0C3C64, 0x90F090, 0x68C4FF},
};

/* Yellow and orange suns are listed twice, to make them the commonest. */
static const SunScenery SUNS[] = {
    {0xFFFFF0B8, 0xFFFF8A1C}, {0xFFFFE9A8, 0xFFFF7A1C}, {0xFFFFD080, 0xFFFF5410},
    {0xFFFFC070, 0xFFFF6418}, {0xFFFFA078, 0xFFF02818}, {0xFFFFFFF0, 0xFFFFA848},
    {0xFFF0F8FF, 0xFF68A8FF}, {0xFFD0E4FF, 0xFF5060FF},
};

static uint64_t seed_of(const StarSystem *system)
{
    const uint16_t *words = system->seed.words;
    return (uint64_t)words[0] << 32 | (uint64_t)words[1] << 16 | words[2];
}

PlanetScenery scenery_planet(SystemId id)
{
    StarSystem system = system_at(id);
    Rng rng = {seed_of(&system)};
    const Climate *climate = system_layout(&system).planet_type == TYPE_PLANET_CRATER
                                 ? &CRATER_CLIMATES[rng_below(&rng, COUNT_OF(CRATER_CLIMATES))]
                                 : &MERIDIAN_CLIMATES[rng_below(&rng, COUNT_OF(MERIDIAN_CLIMATES))];
    uint64_t seed = rng_next(&rng);
    /* A cast of some other colour tells apart two planets with one climate. */
    Colour cast = COLOUR_BLACK | (Colour)(seed >> 32);
    PlanetScenery planet = {.surface = climate->surface,
                            .seed = seed,
                            .ground = colour_mix(COLOUR_BLACK | climate->ground, cast, 0.09),
                            .lines = colour_mix(COLOUR_BLACK | climate->lines, cast, 0.1),
                            .air = colour_mix(COLOUR_BLACK | climate->air, cast, 0.2),
                            .cities = system.population_tenths * CITIES_PER_TENTH_BILLION};
    /* The pole leans enough that rings are never edge on to a ship that has just arrived. */
    planet.pole.x = rng_real(&rng, -0.7, 0.4);
    planet.pole.y = 1;
    planet.pole.z = rng_real(&rng, -0.95, -0.8);
    planet.pole = vec_normalize(planet.pole);
    if (rng_chance(&rng, planet.surface == SURFACE_BANDS ? 2 * RING_ODDS : RING_ODDS / 2)) {
        planet.ring_inner = rng_real(&rng, 1.2, 1.4);
        planet.ring_outer = rng_real(&rng, 1.65, 1.9); /* inside the station's orbit */
    }
    planet.moon_count = max_int(rng_between(&rng, -1, MOONS_MAX), 0);
    for (int i = 0; i < planet.moon_count; i++) {
        planet.moons[i].radius = rng_real(&rng, 0.09, 0.2);
        planet.moons[i].orbit = 2.3 + 0.5 * i;
        planet.moons[i].phase = rng_real(&rng, 0, 2 * PI);
    }
    return planet;
}

SunScenery scenery_sun(SystemId id)
{
    StarSystem system = system_at(id);
    Rng rng = {~seed_of(&system)};
    return SUNS[rng_below(&rng, COUNT_OF(SUNS))];
}
