#include "server/store/commander_table.h"

#include <stdio.h>

#include "server/store/key_change.h"

typedef struct {
    CommanderRecord record;
    char folded_name[FOLDED_NAME_SIZE];
} CommanderRow;

#define RECORD(name, field) COLUMN(CommanderRow, name, record.field)
#define RECORD_BYTES(name, field) COLUMN_AS(COLUMN_TYPE_BYTES, CommanderRow, name, record.field)
#define COMMANDER(name, field) RECORD(name, commander.field)
#define POSE(axis)                                                                            \
    RECORD(#axis "_x", whereabouts.pose.axis.x), RECORD(#axis "_y", whereabouts.pose.axis.y), \
        RECORD(#axis "_z", whereabouts.pose.axis.z)

_Static_assert(sizeof(StationStock) == 19,
               "shelves are stored as they lie in memory: add a migration");

static const Column COMMANDER_COLUMNS[] = {
    RECORD("key", key.bytes),
    COLUMN(CommanderRow, "folded_name", folded_name),
    COMMANDER("name", name),
    RECORD_BYTES("letters", commander.registration.letters),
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
    RECORD_BYTES("shelves", commander.earlier.shelves),

    COMMANDER("cash_tenths", cash_tenths),
    COMMANDER("cargo", cargo),
    COMMANDER("contract_tenths", contract.value_tenths),
    COMMANDER("contract_x", contract.destination.x),
    COMMANDER("contract_y", contract.destination.y),

    COMMANDER("record", legal_record),
    COMMANDER("fugitive_ticks", fugitive_ticks),
    COMMANDER("kill_points_256ths", kill_points_256ths),
    COMMANDER("mission", mission),
    COMMANDER("trumble_offer", trumble_offer),
    COMMANDER("trumbles", trumbles),

    COMMANDER("earned_tenths", earnings.net_tenths),
    COMMANDER("given_tenths", earnings.given_tenths),
    RECORD_BYTES("buy_percents", commander.shift.buy_percent),
    RECORD_BYTES("sell_percents", commander.shift.sell_percent),
    COMMANDER("relief_event", shift.relief_event),
    RECORD("news_read", news_read),

    COMMANDER("job_id", work.job.id),
    COMMANDER("job_kind", work.job.kind),
    COMMANDER("job_pay_tenths", work.job.pay_tenths),
    COMMANDER("job_deposit_tenths", work.job.deposit_tenths),
    COMMANDER("job_origin_galaxy", work.job.origin.galaxy),
    COMMANDER("job_origin", work.job.origin.index),
    COMMANDER("job_galaxy", work.job.system.galaxy),
    COMMANDER("job_system", work.job.system.index),
    COMMANDER("job_grade", work.job.grade),
    COMMANDER("job_tonnes", work.job.tonnes),
    COMMANDER("job_stage", work.job.stage),
    COMMANDER("job_waves_beaten", work.job.waves_beaten),
    COMMANDER("job_title", work.job.title),
    COMMANDER("jobs_done", work.jobs_done),
    COMMANDER("last_job_id", work.last_job_id),
    COMMANDER("standing", work.standing),
    COMMANDER("refits", work.refits),
    COMMANDER("visited", work.visited),

    RECORD("saved_game_size", saved_game.size),
    RECORD("saved_game", saved_game.bytes),

    RECORD("entry", whereabouts.entry),
    RECORD("speed", whereabouts.speed),
    RECORD("energy", whereabouts.energy),
    RECORD("fore_shield", whereabouts.fore_shield),
    RECORD("aft_shield", whereabouts.aft_shield),
    RECORD("pursuers", whereabouts.pursuit.ships),
    RECORD("station_hostile", whereabouts.pursuit.station_hostile),
    POSE(position),
    POSE(side),
    POSE(roof),
    POSE(nose),

    RECORD_BYTES("shown_letters", leaderboard_row.registration.letters),
    RECORD("shown_number", leaderboard_row.registration.number),
    RECORD("shown_points", leaderboard_row.points),
    RECORD("shown_wealth_tenths", leaderboard_row.wealth_tenths),
};
/* The folded name reserves the name. A save leaves it alone, so that it can never clash. */
static const Table COMMANDERS =
    TABLE_WITH_FIXED("commanders", CommanderRow, COMMANDER_COLUMNS, 1, 1);

static const Column SUMMARY_COLUMNS[] = {
    COLUMN(CommanderSummary, "key", key.bytes),
    COLUMN(CommanderSummary, "name", name),
    COLUMN(CommanderSummary, "folded_name", folded_name),
    COLUMN_AS(COLUMN_TYPE_BYTES, CommanderSummary, "letters", registration.letters),
    COLUMN(CommanderSummary, "number", registration.number),
};
static const Table SUMMARIES = TABLE("commanders", CommanderSummary, SUMMARY_COLUMNS, 1);

static const Column LEADERBOARD_COLUMNS[] = {
    COLUMN(LeaderboardEntry, "name", name),
    COLUMN_AS(COLUMN_TYPE_BYTES, LeaderboardEntry, "shown_letters", row.registration.letters),
    COLUMN(LeaderboardEntry, "shown_number", row.registration.number),
    COLUMN(LeaderboardEntry, "shown_points", row.points),
    COLUMN(LeaderboardEntry, "shown_wealth_tenths", row.wealth_tenths),
};
static const Table LEADERBOARD = TABLE("commanders", LeaderboardEntry, LEADERBOARD_COLUMNS, 0);

typedef struct {
    int total;
} Count;

static const Column COUNT_COLUMNS[] = {COLUMN(Count, "total", total)};
static const Table COUNTS = TABLE("", Count, COUNT_COLUMNS, 0); /* read from a subquery */

LoadResult commander_table_load(Database *database, const PublicKey *key, CommanderRecord *record,
                                Error *error)
{
    CommanderRow row = {.record.key = *key};
    LoadResult result = table_find(database, &COMMANDERS, "WHERE key = :key", &row, error);
    if (result == LOAD_FOUND)
        *record = row.record;
    return result;
}

typedef struct {
    Database *database;
    Error *error;
    bool failed;
} RegistrationSearch;

/* Takes the registration if it is free. The primary key decides, even between two processes. */
static bool registration_taken(void *context, Registration registration, const PublicKey *key)
{
    RegistrationSearch *search = context;
    int64_t won = 0;
    search->failed = !table_execute_for_integer(
        search->database, &SUMMARIES,
        "INSERT INTO registrations VALUES (:letters, :number, :key)"
        " ON CONFLICT DO NOTHING RETURNING 1",
        &(CommanderSummary){.key = *key, .registration = registration}, &won, search->error);
    return !search->failed && !won;
}

static bool release_registration(Database *database, const PublicKey *key, Error *error)
{
    return key_change_run(database, "DELETE FROM registrations WHERE key = :old_key", key, NULL,
                          error);
}

static bool reserve_registration(Database *database, CommanderRecord *record, Error *error)
{
    RegistrationSearch search = {.database = database, .error = error};
    if (!release_registration(database, &record->key, error))
        return false;
    commander_record_make_registration_unique(record, registration_taken, &search);
    return !search.failed;
}

bool commander_table_save(Database *database, CommanderSave *save, Error *error)
{
    if (save->registration_is_new && !reserve_registration(database, &save->record, error))
        return false;
    CommanderRow row = {.record = save->record};
    name_fold(row.record.commander.name, row.folded_name);
    return table_put(database, &COMMANDERS, &row, error);
}

bool commander_table_rename(Database *database, const PublicKey *key, const char *name,
                            Error *error)
{
    CommanderSummary renamed = {.key = *key};
    snprintf(renamed.name, sizeof renamed.name, "%s", name);
    name_fold(name, renamed.folded_name);
    return table_execute(
        database, &SUMMARIES,
        "UPDATE commanders SET name = :name, folded_name = :folded_name WHERE key = :key", &renamed,
        error);
}

bool commander_table_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                                Error *error)
{
    if (!to)
        return release_registration(database, from, error) &&
               table_delete(database, &SUMMARIES, &(CommanderSummary){.key = *from}, error);
    return release_registration(database, to, error) &&
           key_change_run(database, "UPDATE registrations SET key = :new_key WHERE key = :old_key",
                          from, to, error) &&
           key_change_run(database, "UPDATE commanders SET key = :new_key WHERE key = :old_key",
                          from, to, error);
}

LoadResult commander_table_find_key(Database *database, const PublicKey *key,
                                    CommanderSummary *found, Error *error)
{
    *found = (CommanderSummary){.key = *key};
    return table_find(database, &SUMMARIES, "WHERE key = :key", found, error);
}

LoadResult commander_table_find_name(Database *database, const char *name, CommanderSummary *found,
                                     Error *error)
{
    *found = (CommanderSummary){0};
    name_fold(name, found->folded_name);
    return table_find(database, &SUMMARIES, "WHERE folded_name = :folded_name", found, error);
}

int commander_table_count(Database *database, int limit, Error *error)
{
    Count count = {limit};
    LoadResult result =
        table_find(database, &COUNTS,
                   "(SELECT COUNT(*) AS total"
                   " FROM (SELECT 1 FROM commanders LIMIT :total) AS limited) AS counted",
                   &count, error);
    return result == LOAD_FOUND ? count.total : -1;
}

/* A namesake from an earlier version has no folded name: see UNIQUENESS in schema.c. */
#define LISTED_NAME "COALESCE(folded_name, lower(name))"

int commander_table_list(Database *database, const char *folded_part, CommanderSummary *rows,
                         int capacity, Error *error)
{
    CommanderSummary wanted = {0};
    snprintf(wanted.folded_name, sizeof wanted.folded_name, "%s", folded_part);
    /* This is a test for a substring that both databases accept, and that has no wildcards. */
    Query query = {.clause = "WHERE :folded_name = '' OR replace(" LISTED_NAME ", :folded_name, '')"
                             " != " LISTED_NAME " ORDER BY folded_name",
                   .parameters = &wanted};
    return table_select(database, &SUMMARIES, query, rows, capacity, error);
}

int commander_table_leaderboard(Database *database, LeaderboardOrder order, int skip,
                                LeaderboardEntry *entries, int capacity, Error *error)
{
    const char *clause = order == LEADERBOARD_BY_POINTS
                             ? "ORDER BY shown_points DESC, folded_name"
                             : "ORDER BY shown_wealth_tenths DESC, folded_name";
    return table_select(database, &LEADERBOARD, (Query){.clause = clause, .skip = skip}, entries,
                        capacity, error);
}
