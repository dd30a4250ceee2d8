#include "server/store/match_tables.h"

#include <stdio.h>

#include "server/store/table.h"

static const Column ROUND_COLUMNS[] = {
    COLUMN(RoundRow, "number", number),
    COLUMN(RoundRow, "ended_s", ended_s),
    COLUMN(RoundRow, "mode", result.mode),
    COLUMN(RoundRow, "ending", result.verdict.ending),
    COLUMN(RoundRow, "winner", result.verdict.winner),
    COLUMN(RoundRow, "rated", result.rated),
    COLUMN(RoundRow, "seconds", result.seconds),
    COLUMN(RoundRow, "waves", result.waves),
    COLUMN(RoundRow, "recording", result.recording),
};
static const Table ROUNDS = TABLE("rounds", RoundRow, ROUND_COLUMNS, 1);

static const Column RESULT_COLUMNS[] = {
    COLUMN(PlayerResultRow, "round", round),
    COLUMN(PlayerResultRow, "place", place),
    COLUMN(PlayerResultRow, "key", result.key.bytes),
    COLUMN(PlayerResultRow, "name", result.name),
    COLUMN(PlayerResultRow, "robot", result.bot),
    COLUMN(PlayerResultRow, "won", result.won),
    COLUMN(PlayerResultRow, "team", result.team),
    COLUMN(PlayerResultRow, "kills", result.kills),
    COLUMN(PlayerResultRow, "deaths", result.deaths),
    COLUMN(PlayerResultRow, "hits", result.hits),
    COLUMN(PlayerResultRow, "damage", result.damage),
    COLUMN(PlayerResultRow, "rating_before", result.rating_before),
    COLUMN(PlayerResultRow, "rating_after", result.rating_after),
};
static const Table RESULTS = TABLE("performances", PlayerResultRow, RESULT_COLUMNS, 2);

static const Column RATING_COLUMNS[] = {
    COLUMN(RatingRow, "mode", mode),     COLUMN(RatingRow, "key", key.bytes),
    COLUMN(RatingRow, "name", name),     COLUMN(RatingRow, "rating", rating),
    COLUMN(RatingRow, "rounds", rounds), COLUMN(RatingRow, "wins", wins),
};
static const Table RATINGS = TABLE("ratings", RatingRow, RATING_COLUMNS, 2);

typedef struct {
    PublicKey from, to;
} KeyChange;

static const Column KEY_CHANGE_COLUMNS[] = {
    COLUMN(KeyChange, "old_key", from.bytes),
    COLUMN(KeyChange, "new_key", to.bytes),
};
static const Table KEY_CHANGE = TABLE("", KeyChange, KEY_CHANGE_COLUMNS, 0);

/* `row` holds the clause's parameters going in, and what was found coming out. */
static int find_round(Database *database, const char *clause, RoundRow *row, Error *error)
{
    return table_select(database, &ROUNDS, (Query){.clause = clause, .parameters = row}, row, 1,
                        error);
}

static int refuse_if_damaged(int found, const RoundRow *row, Error *error)
{
    if (found <= 0 || (row->result.mode < MODE_COUNT && row->result.verdict.ending < ENDING_COUNT))
        return found;
    error_set(error, "round %d in the store is damaged", row->number);
    return -1;
}

int round_table_next(Database *database, int first, RoundRow *row, Error *error)
{
    *row = (RoundRow){.number = first};
    int found = find_round(database, "WHERE number >= :number ORDER BY number", row, error);
    return refuse_if_damaged(found, row, error);
}

int round_table_before(Database *database, int number, RoundRow *row, Error *error)
{
    *row = (RoundRow){.number = number};
    int found = find_round(database, "WHERE number < :number ORDER BY number DESC", row, error);
    return refuse_if_damaged(found, row, error);
}

int round_table_last(Database *database, RoundRow *row, Error *error)
{
    *row = (RoundRow){0};
    return find_round(database, "ORDER BY number DESC", row, error);
}

int round_table_last_counted(Database *database, RoundRow *row, Error *error)
{
    *row = (RoundRow){.result.verdict.ending = ENDING_VOID};
    int found = find_round(database, "WHERE ending != :ending ORDER BY number DESC", row, error);
    return refuse_if_damaged(found, row, error);
}

int round_table_best_invasions(Database *database, int64_t until_s, RoundRow *rows, int capacity,
                               Error *error)
{
    RoundRow wanted = {.ended_s = until_s,
                       .result = {MODE_INVASION, .verdict.ending = ENDING_DESTROYED}};
    Query query = {.clause =
                       "WHERE mode = :mode AND ending = :ending AND ended_s <= :ended_s "
                       "AND EXISTS (SELECT 1 FROM performances WHERE round = number AND robot = 0) "
                       "ORDER BY waves DESC, seconds DESC",
                   .parameters = &wanted};
    return table_select(database, &ROUNDS, query, rows, capacity, error);
}

bool round_table_put(Database *database, const RoundRow *row, Error *error)
{
    return table_put(database, &ROUNDS, row, error);
}

int result_table_read(Database *database, int round, PlayerResultRow *rows, int capacity,
                      Error *error)
{
    Query query = {.clause = "WHERE round = :round ORDER BY place",
                   .parameters = &(PlayerResultRow){.round = round}};
    return table_select(database, &RESULTS, query, rows, capacity, error);
}

bool result_table_put(Database *database, const PlayerResultRow *row, Error *error)
{
    return table_put(database, &RESULTS, row, error);
}

bool result_table_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                             Error *error)
{
    return table_execute(database, &KEY_CHANGE,
                         "UPDATE performances SET key = :new_key WHERE key = :old_key",
                         &(KeyChange){*from, *to}, error);
}

bool rating_table_load(Database *database, ServerMode mode, const PublicKey *key, RatingRow *row,
                       Error *error)
{
    *row = (RatingRow){.mode = mode, .key = *key};
    Query query = {.clause = "WHERE mode = :mode AND key = :key", .parameters = row};
    return table_select(database, &RATINGS, query, row, 1, error) >= 0;
}

int rating_table_of_key(Database *database, const PublicKey *key, RatingRow rows[MODE_COUNT],
                        Error *error)
{
    int count = 0;
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        if (!rating_table_load(database, mode, key, &rows[count], error))
            return -1;
        count += rows[count].rounds > 0;
    }
    return count;
}

int rating_table_of_name(Database *database, const char *name, RatingRow *rows, int capacity,
                         Error *error)
{
    RatingRow wanted = {0};
    snprintf(wanted.name, sizeof wanted.name, "%s", name);
    Query query = {.clause = "WHERE lower(name) = lower(:name)", .parameters = &wanted};
    return table_select(database, &RATINGS, query, rows, capacity, error);
}

int rating_table_best(Database *database, ServerMode mode, RatingRow *rows, int capacity,
                      Error *error)
{
    Query query = {.clause = "WHERE mode = :mode ORDER BY rating DESC",
                   .parameters = &(RatingRow){.mode = mode}};
    return table_select(database, &RATINGS, query, rows, capacity, error);
}

bool rating_table_put(Database *database, const RatingRow *row, Error *error)
{
    return table_put(database, &RATINGS, row, error);
}

bool rating_table_delete(Database *database, const RatingRow *row, Error *error)
{
    return table_delete(database, &RATINGS, row, error);
}
