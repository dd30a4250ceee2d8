#include "server/store/dossiers.h"

#define DOSSIER(name, field) COLUMN(DossierRow, name, dossier.field)
#define COMMANDER(name, field) DOSSIER(name, commander.field)
#define COMMANDER_BYTES(name, field) \
    COLUMN_AS(COLUMN_TYPE_BYTES, DossierRow, name, dossier.commander.field)
#define POSE(axis)                                                                              \
    DOSSIER(#axis "_x", whereabouts.pose.axis.x), DOSSIER(#axis "_y", whereabouts.pose.axis.y), \
        DOSSIER(#axis "_z", whereabouts.pose.axis.z)

_Static_assert(sizeof(Shelf) == 19, "shelves are stored as they lie in memory: add a migration");

static const Column DOSSIER_COLUMNS[] = {
    DOSSIER("key", key.bytes),
    COMMANDER("name", name),
    COLUMN(DossierRow, "folded_name", folded_name),
    COMMANDER_BYTES("letters", registration.letters),
    COMMANDER("number", registration.number),
    COMMANDER("scrambled", scrambled),

    COMMANDER("hull", hull),
    COMMANDER("hull_issued", hull_issued),
    COMMANDER("front_laser", lasers[VIEW_FRONT]),
    COMMANDER("rear_laser", lasers[VIEW_REAR]),
    COMMANDER("left_laser", lasers[VIEW_LEFT]),
    COMMANDER("right_laser", lasers[VIEW_RIGHT]),
    COMMANDER("fittings", fittings),
    COMMANDER("missiles", missiles),
    COMMANDER("fuel_tenths", fuel_tenths),

    COMMANDER("galaxy", system.galaxy),
    COMMANDER("system", system.index),
    COMMANDER("in_witchspace", in_witchspace),
    COMMANDER("docked", docked),
    COMMANDER("station_galaxy", station.galaxy),
    COMMANDER("station", station.index),
    COMMANDER("market_period", market.period),
    COMMANDER("market_byte", market.byte),
    COMMANDER("stock", stock),
    COMMANDER("shelf_count", earlier.count),
    COMMANDER_BYTES("shelves", earlier.shelves),

    COMMANDER("cash_tenths", cash_tenths),
    COMMANDER("cargo", cargo),
    COMMANDER("contract_tenths", contract.value_tenths),
    COMMANDER("contract_x", contract.destination.x),
    COMMANDER("contract_y", contract.destination.y),

    COMMANDER("record", record),
    COMMANDER("fugitive_ticks", fugitive_ticks),
    COMMANDER("kill_points_256ths", kill_points_256ths),
    COMMANDER("mission", mission),
    COMMANDER("trumble_offer", trumble_offer),
    COMMANDER("trumbles", trumbles),

    DOSSIER("entry", whereabouts.entry),
    DOSSIER("speed", whereabouts.speed),
    DOSSIER("energy", whereabouts.energy),
    DOSSIER("fore_shield", whereabouts.fore_shield),
    DOSSIER("aft_shield", whereabouts.aft_shield),
    DOSSIER("pursuers", whereabouts.pursuit.ships),
    DOSSIER("station_hostile", whereabouts.pursuit.station_hostile),
    POSE(position),
    POSE(side),
    POSE(roof),
    POSE(nose),

    COLUMN_AS(COLUMN_TYPE_BYTES, DossierRow, "shown_letters", dossier.fame.registration.letters),
    DOSSIER("shown_number", fame.registration.number),
    DOSSIER("shown_points", fame.points),
    DOSSIER("shown_wealth_tenths", fame.wealth_tenths),
};

const Table dossier_table = TABLE("commanders", DossierRow, DOSSIER_COLUMNS);
const char DOSSIER_BY_KEY[] = "WHERE key = :key";

static const Column HOLDER_COLUMNS[] = {
    COLUMN(Holder, "key", key.bytes),
    COLUMN(Holder, "name", name),
    COLUMN(Holder, "folded_name", folded_name),
    COLUMN_AS(COLUMN_TYPE_BYTES, Holder, "letters", registration.letters),
    COLUMN(Holder, "number", registration.number),
};
static const Table HOLDERS = TABLE("commanders", Holder, HOLDER_COLUMNS);

static const Column BEST_COLUMNS[] = {
    COLUMN(BestRow, "name", name),
    COLUMN_AS(COLUMN_TYPE_BYTES, BestRow, "shown_letters", fame.registration.letters),
    COLUMN(BestRow, "shown_number", fame.registration.number),
    COLUMN(BestRow, "shown_points", fame.points),
    COLUMN(BestRow, "shown_wealth_tenths", fame.wealth_tenths),
};
static const Table BEST = TABLE("commanders", BestRow, BEST_COLUMNS);

typedef struct {
    int commanders;
} Census;

static const Column CENSUS_COLUMNS[] = {COLUMN(Census, "commanders", commanders)};
static const Table CENSUS = TABLE("census", Census, CENSUS_COLUMNS);

DossierRow dossier_row(const Dossier *dossier)
{
    DossierRow row = {.dossier = *dossier};
    name_fold(dossier->commander.name, row.folded_name);
    return row;
}

/* `row` is the example on the way in, and what was found on the way out. */
static LoadResult find(Database *database, const Table *table, const char *clause, void *row,
                       Problem *problem)
{
    Search search = {.clause = clause, .example = row};
    int count = table_select(database, table, search, row, 1, problem);
    return count < 0 ? LOAD_FAILED : count ? LOAD_FOUND : LOAD_ABSENT;
}

LoadResult dossier_load(Database *database, const PublicKey *key, Dossier *dossier,
                        Problem *problem)
{
    DossierRow row = {.dossier.key = *key};
    LoadResult result = find(database, &dossier_table, DOSSIER_BY_KEY, &row, problem);
    if (result == LOAD_FOUND)
        *dossier = row.dossier;
    return result;
}

LoadResult holder_of_key(Database *database, const PublicKey *key, Holder *holder, Problem *problem)
{
    *holder = (Holder){.key = *key};
    return find(database, &HOLDERS, DOSSIER_BY_KEY, holder, problem);
}

LoadResult holder_of_name(Database *database, const char *name, Holder *holder, Problem *problem)
{
    *holder = (Holder){0};
    name_fold(name, holder->folded_name);
    return find(database, &HOLDERS, "WHERE folded_name = :folded_name", holder, problem);
}

LoadResult holder_of_registration(Database *database, Registration registration, Holder *holder,
                                  Problem *problem)
{
    *holder = (Holder){.registration = registration};
    return find(database, &HOLDERS, "WHERE letters = :letters AND number = :number", holder,
                problem);
}

int dossiers_count(Database *database, Problem *problem)
{
    Census census = {0};
    return find(database, &CENSUS, "", &census, problem) == LOAD_FAILED ? -1 : census.commanders;
}

int dossiers_best(Database *database, BestOrder order, int skip, BestRow *rows, int capacity,
                  Problem *problem)
{
    const char *clause = order == BEST_BY_POINTS ? "ORDER BY shown_points DESC, folded_name"
                                                 : "ORDER BY shown_wealth_tenths DESC, folded_name";
    return table_select(database, &BEST, (Search){.clause = clause, .skip = skip}, rows, capacity,
                        problem);
}

int dossiers_list(Database *database, const char *part, Holder *holders, int capacity,
                  Problem *problem)
{
    Holder example = {0};
    name_fold(part, example.folded_name);
    Search search = {"WHERE instr(folded_name, :folded_name) ORDER BY folded_name", &example, 0};
    return table_select(database, &HOLDERS, search, holders, capacity, problem);
}
