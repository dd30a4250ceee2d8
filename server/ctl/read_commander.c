#include "server/ctl/read_commander.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "common/platform/classic_file.h"
#include "common/platform/cli.h"
#include "common/rules/career/standing.h"
#include "server/ctl/atlas.h"

static void print_goods(FILE *out, const char *name, const uint8_t units[GOOD_COUNT])
{
    fputs(name, out);
    for (Good good = 0; good < GOOD_COUNT; good++)
        fprintf(out, " %d", units[good]);
    fputc('\n', out);
}

static void print_ship(FILE *out, const ClassicSave *save)
{
    static const char *const mounts[VIEW_COUNT] = {"front", "rear", "left", "right"};
    const Commander *commander = &save->commander;
    if (save->format == CLASSIC_UNBOUND) {
        char registration[REGISTRATION_TEXT_SIZE];
        registration_print(commander->registration, registration);
        fprintf(out, "hull %s\nregistration %s\nscrambled %d\niff %d\n",
                object_spec(hull_spec(commander->hull)->type)->name, registration,
                commander->scrambled, commander_has(commander, FITTING_IFF));
    }
    fprintf(out, "fuel_tenths %d\n", commander->fuel_tenths);
    for (int mount = 0; mount < VIEW_COUNT; mount++) {
        const char *laser = laser_spec(commander->lasers[mount])->name;
        fprintf(out, "laser_%s %c%s\n", mounts[mount], tolower(laser[0]), laser + 1);
    }
    fprintf(out, "hold_tonnes %d\n", save->hold_t);
    print_goods(out, "cargo", commander->cargo);
    fprintf(out, "ecm %d\n", commander_has(commander, FITTING_ECM));
    fprintf(out, "fuel_scoops %d\n", commander_has(commander, FITTING_SCOOPS));
    fprintf(out, "energy_bomb %d\n", commander_has(commander, FITTING_ENERGY_BOMB));
    fprintf(out, "energy_unit %d\n", commander_energy_unit(commander));
    fprintf(out, "docking_computer %d\n", commander_has(commander, FITTING_DOCKING_COMPUTER));
    fprintf(out, "galactic_hyperdrive %d\n", commander_has(commander, FITTING_GALACTIC_DRIVE));
    fprintf(out, "escape_pod %d\n", commander_has(commander, FITTING_ESCAPE_POD));
    fprintf(out, "trumbles %d\nmissiles %d\n", commander->trumbles, commander->missiles);
}

static void print_save(FILE *out, const ClassicSave *save)
{
    const Commander *commander = &save->commander;
    StarSystem system = system_at(commander->system);
    fprintf(out, "format %s\n", classic_format_name(save->format));
    fputs("checksum_ok 1\n", out); /* or the file would have been refused */
    fprintf(out, "tamper_check_ok %d\nmission_byte %d\n", save->tamper_check_ok,
            save->mission_byte);
    fprintf(out, "galaxy %d\nx %d\ny %d\n", system.id.galaxy + 1, save->place.x, save->place.y);
    fprintf(out, "system_index %d\nsystem_name ", system.id.index);
    atlas_print_name(out, system.name);
    fprintf(out, "\ncash_tenths %" PRId64 "\n", commander->cash_tenths);
    print_ship(out, save);
    fprintf(out, "legal %d\n", commander->legal_record);
    print_goods(out, "market_stock", commander->stock);
    fprintf(out, "market_byte %d\n", commander->market.byte);
    fprintf(out, "kills %d\n", commander_points(commander));
    fprintf(out, "kill_fraction %d\n", (int)(commander->kill_points_256ths % POINT_STEPS));
    fprintf(out, "rank %s\n", rank_name(rank_for_points(commander_points(commander))));
}

static void print_list(FILE *out, const ClassicList *list, const char *path)
{
    for (const ClassicEntry *entry = list->entries; entry < list->entries + list->count; entry++)
        fprintf(out, "%-16s %s\n", entry->name, classic_save_summarise(&entry->save).text);
    fprintf(out, "To read or import one, add its name to the path: '%s#%s'\n", path,
            list->entries[0].name);
}

int read_commander_run(int argc, char **argv, FILE *out, FILE *err)
{
    if (argc != 1) {
        fputs("witchspace-ctl: read-commander takes one FILE\n", err);
        return EXIT_USAGE;
    }
    Error error;
    ClassicList *list = classic_file_list(argv[0], &error);
    if (!list) {
        fprintf(err, "witchspace-ctl: %s\n", error.text);
        return EXIT_FAILURE;
    }
    if (list->count == 1)
        print_save(out, &list->entries[0].save);
    else
        print_list(out, list, argv[0]);
    free(list);
    return EXIT_SUCCESS;
}
