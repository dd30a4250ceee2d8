/* The eight galaxies of 1984.
 *
 * Nothing is stored. Three 16-bit words seed the first system, and stirring them gives all 2,048
 * with their names, places and politics. Neither names nor places are unique, so a system is known
 * by its galaxy and its index there. Distances are in tenths of a light year. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    GALAXY_COUNT = 8,
    GALAXY_SYSTEMS = 256,
    SYSTEM_NAME_SIZE = 9,
    SPECIES_SIZE = 40,
};

typedef enum {
    GOVERNMENT_ANARCHY,
    GOVERNMENT_FEUDAL,
    GOVERNMENT_MULTI,
    GOVERNMENT_DICTATORSHIP,
    GOVERNMENT_COMMUNIST,
    GOVERNMENT_CONFEDERACY,
    GOVERNMENT_DEMOCRACY,
    GOVERNMENT_CORPORATE,
    GOVERNMENT_COUNT,
} Government;

typedef enum {
    ECONOMY_RICH_INDUSTRIAL,
    ECONOMY_AVERAGE_INDUSTRIAL,
    ECONOMY_POOR_INDUSTRIAL,
    ECONOMY_MAINLY_INDUSTRIAL,
    ECONOMY_MAINLY_AGRICULTURAL,
    ECONOMY_RICH_AGRICULTURAL,
    ECONOMY_AVERAGE_AGRICULTURAL,
    ECONOMY_POOR_AGRICULTURAL,
    ECONOMY_COUNT,
} Economy;

typedef struct {
    uint8_t galaxy; /* 0 to 7; players count from 1 */
    uint8_t index;
} SystemId;

#define SYSTEM_LAVE ((SystemId){0, 7})

/* A place on the chart. y grows downward, and counts for half as much as x. */
typedef struct {
    uint8_t x, y;
} ChartPoint;

typedef struct {
    uint16_t words[3];
} SystemSeed;

typedef struct {
    SystemId id;
    SystemSeed seed;
    char name[SYSTEM_NAME_SIZE]; /* "Lave" */
    ChartPoint place;
    Government government;
    Economy economy;
    uint8_t tech_level;        /* as displayed, 1 to 15 */
    uint8_t population_tenths; /* of a billion */
    uint16_t productivity_mcr;
    uint16_t radius_km;
} StarSystem;

typedef struct {
    StarSystem systems[GALAXY_SYSTEMS];
} Galaxy;

static inline bool system_id_equal(SystemId a, SystemId b)
{
    return a.galaxy == b.galaxy && a.index == b.index;
}

static inline bool chart_point_equal(ChartPoint a, ChartPoint b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int seed_high_byte(SystemSeed seed, int word)
{
    return seed.words[word] >> 8;
}

/* `number` is 0 to 7. */
SystemSeed galaxy_seed(int number);
void galaxy_generate(Galaxy *galaxy, int number);

/* One system without its galaxy, in about a microsecond. */
StarSystem system_at(SystemId id);

/* "Human Colonials", "Fierce Green Bony Lobsters". */
void system_species(const StarSystem *system, char text[SPECIES_SIZE]);

const char *government_name(Government government);
const char *economy_name(Economy economy);

/* Also the fuel that the jump burns. Always a multiple of 4, and 0 between close neighbours. */
int chart_distance(ChartPoint a, ChartPoint b);

/* The index of the system that a cursor at `point` snaps to. */
int galaxy_nearest(const Galaxy *galaxy, ChartPoint point);

/* The index of the system called `name` in any case, or else of the first whose name starts so.
 * -1 if there is none. */
int galaxy_find(const Galaxy *galaxy, const char *name);

/* The same, but only by the whole name. */
int galaxy_find_exact(const Galaxy *galaxy, const char *name);

/* Where a galactic jump out of galaxy `number` comes out. */
SystemId galaxy_jump_arrival(int number);
