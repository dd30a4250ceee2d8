#include "server/ctl/atlas.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options.h"
#include "common/platform/cli.h"
#include "common/rules/career/shipyard.h"
#include "common/rules/galaxy/description.h"
#include "common/rules/galaxy/layout.h"

void atlas_print_name(FILE *out, const char *name)
{
    for (; *name; name++)
        fputc(toupper((unsigned char)*name), out);
}

/* The columns that both tables start with. */
static void print_key(FILE *out, const StarSystem *system)
{
    fprintf(out, "%d,%d,", system->id.galaxy + 1, system->id.index);
    atlas_print_name(out, system->name);
}

static void print_systems(FILE *out)
{
    fputs("galaxy,index,name,x,y,economy,government,tech_level,population,productivity,radius\n",
          out);
    for (int number = 0; number < GALAXY_COUNT; number++) {
        Galaxy galaxy;
        galaxy_generate(&galaxy, number);
        for (int i = 0; i < GALAXY_SYSTEMS; i++) {
            const StarSystem *system = &galaxy.systems[i];
            print_key(out, system);
            fprintf(out, ",%d,%d,%d,%d,%d,%d,%d,%d\n", system->place.x, system->place.y,
                    system->economy, system->government, system->tech_level,
                    system->population_tenths, system->productivity_mcr, system->radius_km);
        }
    }
}

static void print_market(FILE *out, const StarSystem *system, uint8_t byte)
{
    fputs("galaxy,index,name,market_byte,item,price_tenths,quantity\n", out);
    for (Good good = 0; good < GOOD_COUNT; good++) {
        print_key(out, system);
        fprintf(out, ",%d,%s,%d,%d\n", byte, good_name(good),
                market_price(good, system->economy, byte),
                market_stock(good, system->economy, byte));
    }
}

static void print_system(FILE *out, const StarSystem *system)
{
    char species[SPECIES_SIZE], description[DESCRIPTION_SIZE], station[REGISTRATION_TEXT_SIZE];
    system_species(system, species);
    system_describe(system, description);
    registration_print(registration_of_station(system), station);

    fprintf(out, "galaxy %d\nindex %d\nname ", system->id.galaxy + 1, system->id.index);
    atlas_print_name(out, system->name);
    fprintf(out, "\nx %d\ny %d\n", system->place.x, system->place.y);
    fprintf(out, "economy %d\neconomy_name %s\n", system->economy, economy_name(system->economy));
    fprintf(out, "government %d\ngovernment_name %s\n", system->government,
            government_name(system->government));
    fprintf(out, "tech_level %d\npopulation %d\n", system->tech_level, system->population_tenths);
    fprintf(out, "productivity %d\nradius %d\n", system->productivity_mcr, system->radius_km);
    fprintf(out, "species %s\ndescription %s\n", species, description);
    fprintf(out, "station %s\nstation_type %s\n", station,
            object_spec(system_station_type(system))->name);

    HullId hulls[HULL_COUNT];
    int count = shipyard_stock(system, hulls);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%s", i == 0 ? "shipyard " : ",", shipyard_hull_name(hulls[i]));
    fputc('\n', out);
}

static void print_hulls(FILE *out)
{
    const StarSystem sells_everything = {.economy = ECONOMY_RICH_INDUSTRIAL,
                                         .government = GOVERNMENT_ANARCHY};
    HullId hulls[HULL_COUNT];
    int count = shipyard_stock(&sells_everything, hulls);
    fputs("| Hull | Price, Cr | Speed, LM | Agility | Shields | Hold, t | With bay | Lasers "
          "| Missiles | Range, LY | Sold in |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|\n",
          out);
    for (int i = 0; i < count; i++) {
        const Hull *hull = hull_spec(hulls[i]);
        HullRatings ratings = shipyard_ratings(hulls[i]);
        fprintf(out, "| %s | %d | %.2f | %.1f%% | %.1f%% | %d | %d | %d | %d | %.1f | %s%s%s |\n",
                shipyard_hull_name(hulls[i]), hull->price_cr, ratings.speed_lm,
                ratings.agility_percent, ratings.shield_percent, hull->hold_t, hull->large_hold_t,
                hull->laser_mounts, hull->missiles, hull->tank_tenths / 10.0,
                hull->max_economy > 0 ? "Down to " : "", economy_name(hull->max_economy),
                hull->anarchy_only ? ", Anarchy only" : "");
    }
}

static bool read_operand(const char *word, const char *name, int low, int high, int *number,
                         Error *error)
{
    return parse_integer(word, low, high, number, error) ||
           error_set(error, "%s: %s", name, error->text);
}

static bool read_system(char **words, StarSystem *system, Error *error)
{
    int galaxy = 0, index = 0;
    if (!read_operand(words[0], "GALAXY", 1, GALAXY_COUNT, &galaxy, error) ||
        !read_operand(words[1], "INDEX", 0, GALAXY_SYSTEMS - 1, &index, error))
        return false;
    *system = system_at((SystemId){(uint8_t)(galaxy - 1), (uint8_t)index});
    return true;
}

static bool print_page(int argc, char **argv, FILE *out, Error *error)
{
    StarSystem system;
    int byte = 0;
    if (argc == 1 && strcmp(argv[0], "systems") == 0) {
        print_systems(out);
    } else if (argc == 1 && strcmp(argv[0], "hulls") == 0) {
        print_hulls(out);
    } else if (argc == 3 && strcmp(argv[0], "system") == 0) {
        if (!read_system(argv + 1, &system, error))
            return false;
        print_system(out, &system);
    } else if (argc == 4 && strcmp(argv[0], "market") == 0) {
        if (!read_system(argv + 1, &system, error) ||
            !read_operand(argv[3], "BYTE", 0, UINT8_MAX, &byte, error))
            return false;
        print_market(out, &system, (uint8_t)byte);
    } else {
        return error_set(error, "atlas takes one of: systems, system GALAXY INDEX, "
                                "market GALAXY INDEX BYTE, hulls");
    }
    return true;
}

int atlas_run(int argc, char **argv, FILE *out, FILE *err)
{
    Error error;
    if (print_page(argc, argv, out, &error))
        return EXIT_SUCCESS;
    fprintf(err, "witchspace-ctl: %s\n", error.text);
    return EXIT_USAGE;
}
