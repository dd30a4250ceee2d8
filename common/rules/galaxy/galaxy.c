#include "common/rules/galaxy/galaxy.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static SystemSeed twisted(SystemSeed seed)
{
    const uint16_t *w = seed.words;
    return (SystemSeed){{w[1], w[2], (uint16_t)(w[0] + w[1] + w[2])}};
}

static SystemSeed next_system_seed(SystemSeed seed)
{
    return twisted(twisted(twisted(twisted(seed))));
}

/* Each galaxy's seed is the last one's with every byte rotated left by a bit. */
SystemSeed galaxy_seed(int number)
{
    assert(number >= 0 && number < GALAXY_COUNT);
    SystemSeed seed = {{0x5A4A, 0x0248, 0xB753}};
    for (int i = 0; i < number; i++)
        for (int w = 0; w < 3; w++)
            seed.words[w] =
                (uint16_t)((seed.words[w] << 1 & 0xFEFE) | (seed.words[w] >> 7 & 0x0101));
    return seed;
}

static void spell_name(SystemSeed seed, char name[SYSTEM_NAME_SIZE])
{
    static const char *const syllables[32] = {
        "",   "le", "xe", "ge", "za", "ce", "bi", "so", "us", "es", "ar",
        "ma", "in", "di", "re", "a",  "er", "at", "en", "be", "ra", "la",
        "ve", "ti", "ed", "or", "qu", "an", "te", "is", "ri", "on",
    };
    int length = 0;
    for (int left = seed.words[0] & 0x40 ? 4 : 3; left > 0; left--) {
        for (const char *letter = syllables[seed_high_byte(seed, 2) % 32]; *letter; letter++)
            name[length++] = *letter;
        seed = twisted(seed);
    }
    name[length] = '\0';
    name[0] = (char)toupper(name[0]);
}

/* Original routine TT24. */
static StarSystem system_from_seed(SystemId id, SystemSeed seed)
{
    int x = seed_high_byte(seed, 1), y = seed_high_byte(seed, 0);
    int government = seed.words[1] / 8 % 8;
    int economy = y % 8 | (government <= GOVERNMENT_FEUDAL ? 2 : 0); /* never a rich economy */
    int tech = 7 - economy + x % 4 + (government + 1) / 2;
    int population = 4 * tech + economy + government + 1;
    StarSystem system = {
        .id = id,
        .seed = seed,
        .place = {(uint8_t)x, (uint8_t)y},
        .government = (Government)government,
        .economy = (Economy)economy,
        .tech_level = (uint8_t)(tech + 1),
        .population_tenths = (uint8_t)population,
        .productivity_mcr = (uint16_t)((10 - economy) * (government + 4) * population * 8),
        .radius_km = (uint16_t)(256 * (seed_high_byte(seed, 2) % 16 + 11) + x),
    };
    spell_name(seed, system.name);
    return system;
}

void galaxy_generate(Galaxy *galaxy, int number)
{
    SystemSeed seed = galaxy_seed(number);
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        galaxy->systems[i] = system_from_seed((SystemId){(uint8_t)number, (uint8_t)i}, seed);
        seed = next_system_seed(seed);
    }
}

StarSystem system_at(SystemId id)
{
    SystemSeed seed = galaxy_seed(id.galaxy);
    for (int i = 0; i < id.index; i++)
        seed = next_system_seed(seed);
    return system_from_seed(id, seed);
}

void system_species(const StarSystem *system, char text[SPECIES_SIZE])
{
    static const char sizes[8][8] = {"Large ", "Fierce ", "Small "};
    static const char colours[8][10] = {"Green ", "Red ",   "Yellow ",
                                        "Blue ",  "Black ", "Harmless "};
    static const char builds[8][10] = {"Slimy ", "Bug-Eyed ", "Horned ", "Bony ", "Fat ", "Furry "};
    static const char kinds[8][10] = {"Rodents", "Frogs",     "Lizards", "Lobsters",
                                      "Birds",   "Humanoids", "Felines", "Insects"};
    if ((system->seed.words[2] & 0x80) == 0) {
        snprintf(text, SPECIES_SIZE, "Human Colonials");
        return;
    }
    int genes = seed_high_byte(system->seed, 2);
    int build = (system->place.x ^ system->place.y) % 8;
    snprintf(text, SPECIES_SIZE, "%s%s%s%s", sizes[genes / 4 % 8], colours[genes / 32],
             builds[build], kinds[(build + genes % 4) % 8]);
}

const char *government_name(Government government)
{
    static const char *const names[GOVERNMENT_COUNT] = {
        "Anarchy",   "Feudal",      "Multi-Government", "Dictatorship",
        "Communist", "Confederacy", "Democracy",        "Corporate State",
    };
    assert(government < GOVERNMENT_COUNT);
    return names[government];
}

const char *economy_name(Economy economy)
{
    static const char *const names[ECONOMY_COUNT] = {
        "Rich Industrial",     "Average Industrial", "Poor Industrial",      "Mainly Industrial",
        "Mainly Agricultural", "Rich Agricultural",  "Average Agricultural", "Poor Agricultural",
    };
    assert(economy < ECONOMY_COUNT);
    return names[economy];
}

/* Rounding before the multiplication is the original's, and decides which jumps can be made. */
int chart_distance(ChartPoint a, ChartPoint b)
{
    int across = a.x - b.x, down = (a.y - b.y) / 2;
    return 4 * (int)sqrt(across * across + down * down);
}

int galaxy_nearest(const Galaxy *galaxy, ChartPoint point)
{
    int nearest = 0, least = INT_MAX;
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        ChartPoint place = galaxy->systems[i].place;
        int gap = abs(place.x - point.x) / 2 + abs(place.y - point.y) / 2;
        if (gap < least) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

int galaxy_find(const Galaxy *galaxy, const char *name)
{
    size_t length = strlen(name);
    int first = -1;
    for (int i = 0; i < GALAXY_SYSTEMS && length > 0; i++) {
        if (strncasecmp(galaxy->systems[i].name, name, length) != 0)
            continue;
        if (strlen(galaxy->systems[i].name) == length)
            return i;
        if (first < 0)
            first = i;
    }
    return first;
}

int galaxy_find_exact(const Galaxy *galaxy, const char *name)
{
    int index = galaxy_find(galaxy, name);
    return index >= 0 && strlen(galaxy->systems[index].name) == strlen(name) ? index : -1;
}

SystemId galaxy_jump_arrival(int number)
{
    Galaxy next;
    galaxy_generate(&next, (number + 1) % GALAXY_COUNT);
    return next.systems[galaxy_nearest(&next, (ChartPoint){96, 96})].id;
}
