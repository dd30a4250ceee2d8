#include "server/store/commander_table.h"

#define COMMANDER_COLUMN(name, field) COLUMN(CommanderRow, name, record.field)
#define COMMANDER(name, field) COMMANDER_COLUMN(name, commander.field)
#define COMMANDER_BYTES(name, field) \
    COLUMN_AS(COLUMN_TYPE_BYTES, CommanderRow, name, record.commander.field)
#define POSE(axis)                                             \
    COMMANDER_COLUMN(#axis "_x", whereabouts.pose.axis.x),     \
        COMMANDER_COLUMN(#axis "_y", whereabouts.pose.axis.y), \
        COMMANDER_COLUMN(#axis "_z", whereabouts.pose.axis.z)

_Static_assert(sizeof(StationStock) == 19,
               "shelves are stored as they lie in memory: add a migration");

static const Column COMMANDER_COLUMNS[] = {
    COMMANDER_COLUMN("key", key.bytes),
    COMMANDER("name", name),
    COLUMN(CommanderRow, "folded_name", folded_name),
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

    COMMANDER_COLUMN("entry", whereabouts.entry),
    COMMANDER_COLUMN("speed", whereabouts.speed),
    COMMANDER_COLUMN("energy", whereabouts.energy),
    COMMANDER_COLUMN("fore_shield", whereabouts.fore_shield),
    COMMANDER_COLUMN("aft_shield", whereabouts.aft_shield),
    COMMANDER_COLUMN("pursuers", whereabouts.pursuit.ships),
    COMMANDER_COLUMN("station_hostile", whereabouts.pursuit.station_hostile),
    POSE(position),
    POSE(side),
    POSE(roof),
    POSE(nose),

    COLUMN_AS(COLUMN_TYPE_BYTES, CommanderRow, "shown_letters",
              record.leaderboard_row.registration.letters),
    COMMANDER_COLUMN("shown_number", leaderboard_row.registration.number),
    COMMANDER_COLUMN("shown_points", leaderboard_row.points),
    COMMANDER_COLUMN("shown_wealth_tenths", leaderboard_row.wealth_tenths),
};

const Table commander_table = TABLE("commanders", CommanderRow, COMMANDER_COLUMNS);
const char COMMANDER_BY_KEY[] = "WHERE key = :key";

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
    COLUMN_AS(COLUMN_TYPE_BYTES, BestRow, "shown_letters", leaderboard_row.registration.letters),
    COLUMN(BestRow, "shown_number", leaderboard_row.registration.number),
    COLUMN(BestRow, "shown_points", leaderboard_row.points),
    COLUMN(BestRow, "shown_wealth_tenths", leaderboard_row.wealth_tenths),
};
static const Table BEST = TABLE("commanders", BestRow, BEST_COLUMNS);

typedef struct {
    int commanders;
} Census;

static const Column CENSUS_COLUMNS[] = {COLUMN(Census, "commanders", commanders)};
static const Table CENSUS = TABLE("census", Census, CENSUS_COLUMNS);

CommanderRow commander_row(const CommanderRecord *record)
{
    CommanderRow row = {.record = *record};
    name_fold(record->commander.name, row.folded_name);
    return row;
}

/* `row` is the example on the way in, and what was found on the way out. */
static LoadResult find(Database *database, const Table *table, const char *clause, void *row,
                       Error *error)
{
    Search search = {.clause = clause, .example = row};
    int count = table_select(database, table, search, row, 1, error);
    return count < 0 ? LOAD_FAILED : count ? LOAD_FOUND : LOAD_ABSENT;
}

LoadResult commander_record_load(Database *database, const PublicKey *key, CommanderRecord *record,
                                 Error *error)
{
    CommanderRow row = {.record.key = *key};
    LoadResult result = find(database, &commander_table, COMMANDER_BY_KEY, &row, error);
    if (result == LOAD_FOUND)
        *record = row.record;
    return result;
}

LoadResult holder_of_key(Database *database, const PublicKey *key, Holder *holder, Error *error)
{
    *holder = (Holder){.key = *key};
    return find(database, &HOLDERS, COMMANDER_BY_KEY, holder, error);
}

LoadResult holder_of_name(Database *database, const char *name, Holder *holder, Error *error)
{
    *holder = (Holder){0};
    name_fold(name, holder->folded_name);
    return find(database, &HOLDERS, "WHERE folded_name = :folded_name", holder, error);
}

LoadResult holder_of_registration(Database *database, Registration registration, Holder *holder,
                                  Error *error)
{
    *holder = (Holder){.registration = registration};
    return find(database, &HOLDERS, "WHERE letters = :letters AND number = :number", holder, error);
}

int commander_table_count(Database *database, Error *error)
{
    Census census = {0};
    return find(database, &CENSUS, "", &census, error) == LOAD_FAILED ? -1 : census.commanders;
}

int commander_table_best(Database *database, BestOrder order, int skip, BestRow *rows, int capacity,
                         Error *error)
{
    const char *clause = order == BEST_BY_POINTS ? "ORDER BY shown_points DESC, folded_name"
                                                 : "ORDER BY shown_wealth_tenths DESC, folded_name";
    return table_select(database, &BEST, (Search){.clause = clause, .skip = skip}, rows, capacity,
                        error);
}

int commander_table_list(Database *database, const char *part, Holder *holders, int capacity,
                         Error *error)
{
    Holder example = {0};
    name_fold(part, example.folded_name);
    Search search = {"WHERE instr(folded_name, :folded_name) ORDER BY folded_name", &example, 0};
    return table_select(database, &HOLDERS, search, holders, capacity, error);
}
