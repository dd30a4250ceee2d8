#include "server/store/rounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/util.h"
#include "common/platform/log.h"

static const Column ROUND_COLUMNS[] = {
    COLUMN(RoundRow, "number", number),
    COLUMN(RoundRow, "ended_s", ended_s),
    COLUMN(RoundRow, "mode", result.mode),
    COLUMN(RoundRow, "ending", result.verdict.ending),
    COLUMN(RoundRow, "winner", result.verdict.winner),
    COLUMN(RoundRow, "rated", result.rated),
    COLUMN(RoundRow, "seconds", result.seconds),
};
static const Table ROUNDS = TABLE("rounds", RoundRow, ROUND_COLUMNS);

static const Column PLAYER_RESULT_COLUMNS[] = {
    COLUMN(PlayerResultRow, "round", round),
    COLUMN(PlayerResultRow, "place", place),
    COLUMN(PlayerResultRow, "key", player_result.key.bytes),
    COLUMN(PlayerResultRow, "name", player_result.name),
    COLUMN(PlayerResultRow, "robot", player_result.bot),
    COLUMN(PlayerResultRow, "won", player_result.won),
    COLUMN(PlayerResultRow, "team", player_result.team),
    COLUMN(PlayerResultRow, "kills", player_result.kills),
    COLUMN(PlayerResultRow, "deaths", player_result.deaths),
    COLUMN(PlayerResultRow, "hits", player_result.hits),
    COLUMN(PlayerResultRow, "damage", player_result.damage),
    COLUMN(PlayerResultRow, "rating_before", player_result.rating_before),
    COLUMN(PlayerResultRow, "rating_after", player_result.rating_after),
};
static const Table PLAYER_RESULTS = TABLE("performances", PlayerResultRow, PLAYER_RESULT_COLUMNS);

static const Column RATING_COLUMNS[] = {
    COLUMN(RatingRow, "mode", mode),     COLUMN(RatingRow, "key", key.bytes),
    COLUMN(RatingRow, "name", name),     COLUMN(RatingRow, "rating", rating),
    COLUMN(RatingRow, "rounds", rounds), COLUMN(RatingRow, "wins", wins),
};
static const Table RATINGS = TABLE("ratings", RatingRow, RATING_COLUMNS);
static const char ONE_RATING[] = "WHERE mode = :mode AND key = :key";

int rounds_from(Store *store, int first, RoundRow *row, Error *error)
{
    Search search = {.clause = "WHERE number >= :number ORDER BY number",
                     .example = &(RoundRow){.number = first}};
    int found = table_select(store_reader(store), &ROUNDS, search, row, 1, error);
    if (found > 0 &&
        (row->result.mode >= MODE_COUNT || row->result.verdict.ending >= ENDING_COUNT)) {
        error_set(error, "round %d in the store is damaged", row->number);
        return -1;
    }
    return found;
}

int rounds_player_results(Store *store, int round, PlayerResultRow *rows, int capacity,
                          Error *error)
{
    Search search = {.clause = "WHERE round = :round ORDER BY place",
                     .example = &(PlayerResultRow){.round = round}};
    return table_select(store_reader(store), &PLAYER_RESULTS, search, rows, capacity, error);
}

int rounds_best_rated(Store *store, ServerMode mode, RatingRow *rows, int capacity, Error *error)
{
    Search search = {.clause = "WHERE mode = :mode ORDER BY rating DESC",
                     .example = &(RatingRow){.mode = mode}};
    return table_select(store_reader(store), &RATINGS, search, rows, capacity, error);
}

/* A pilot who has no rating yet gets a row of zeros. */
static bool load_rating(Store *store, ServerMode mode, const PublicKey *key, RatingRow *row,
                        Error *error)
{
    *row = (RatingRow){.mode = mode, .key = *key};
    Search search = {.clause = ONE_RATING, .example = row};
    return table_select(store_reader(store), &RATINGS, search, row, 1, error) >= 0;
}

bool rounds_ratings_of(Store *store, const PublicKey *key, Ratings *ratings, Error *error)
{
    ratings->count = 0;
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        RatingRow *row = &ratings->rows[ratings->count];
        if (!load_rating(store, mode, key, row, error))
            return false;
        ratings->count += row->rounds > 0;
    }
    return true;
}

int rounds_rated_as(Store *store, const char *name, RatingRow *rows, int capacity, Error *error)
{
    RatingRow example = {0};
    snprintf(example.name, sizeof example.name, "%s", name);
    Search search = {.clause = "WHERE name = :name COLLATE NOCASE GROUP BY key",
                     .example = &example};
    return table_select(store_reader(store), &RATINGS, search, rows, capacity, error);
}

RowChange rounds_rating_change(const RatingRow *row, bool deleted)
{
    return (RowChange){&RATINGS, row, deleted ? ONE_RATING : NULL};
}

static int rating(void *store, ServerMode mode, const PublicKey *key)
{
    RatingRow row;
    Error error;
    if (!load_rating(store, mode, key, &row, &error))
        log_warning("%s", error.text);
    return clamp_int(row.rating, 0, RATING_MAX);
}

static bool update_rating(Store *store, ServerMode mode, const PlayerResult *player_result,
                          RatingRow *row, Error *error)
{
    if (!load_rating(store, mode, &player_result->key, row, error))
        return false;
    memcpy(row->name, player_result->name, NAME_SIZE);
    row->rating = player_result->rating_after;
    row->rounds++;
    row->wins += player_result->won;
    return true;
}

static void keep(void *store, const RoundResult *result, const PlayerResult *player_results,
                 int count)
{
    Error error;
    RoundRow last = {0};
    bool sound = table_select(store_reader(store), &ROUNDS,
                              (Search){.clause = "ORDER BY number DESC"}, &last, 1, &error) >= 0;
    RoundRow round = {last.number + 1, time(NULL), *result};

    PlayerResultRow *rows = allocate(count, sizeof *rows);
    RatingRow *ratings = allocate(count, sizeof *ratings);
    RowChange *changes = allocate(1 + 2 * (size_t)count, sizeof *changes);
    int used = 0;
    changes[used++] = (RowChange){.table = &ROUNDS, .row = &round};
    for (int i = 0; sound && i < count; i++) {
        rows[i] = (PlayerResultRow){round.number, i + 1, player_results[i]};
        changes[used++] = (RowChange){.table = &PLAYER_RESULTS, .row = &rows[i]};
        if (!result->rated)
            continue;
        sound = update_rating(store, result->mode, &player_results[i], &ratings[i], &error);
        changes[used++] = (RowChange){.table = &RATINGS, .row = &ratings[i]};
    }
    if (!sound || !store_commit_now(store, changes, used, &error))
        log_warning("the round's result was not kept: %s", error.text);
    free(changes);
    free(ratings);
    free(rows);
}

MatchStore rounds_match_store(Store *store)
{
    return (MatchStore){.rating = rating, .keep = keep, .context = store};
}

static bool take_back_rating(Store *store, ServerMode mode, const PlayerResult *player_result,
                             RatingRow *row, Error *error)
{
    if (!load_rating(store, mode, &player_result->key, row, error))
        return false;
    row->rating = player_result->rating_before;
    row->rounds--;
    row->wins -= player_result->won;
    return true;
}

/* Only the latest can go, since each rating is worked out from the one before. */
static bool find_last_counted(Store *store, int number, RoundRow *round, Error *error)
{
    Search search = {.clause = "WHERE ending != :ending ORDER BY number DESC",
                     .example = &(RoundRow){.result.verdict.ending = ENDING_VOID}};
    int found = table_select(store_reader(store), &ROUNDS, search, round, 1, error);
    if (found == 0)
        return error_set(error, "there is no result to void");
    return found > 0 &&
           (round->number == number ||
            error_set(error, "only the last result that counts can be voided, and that is %d",
                      round->number));
}

bool rounds_void(Store *store, int number, PlayerResult *winner, Error *error)
{
    RoundRow round;
    if (!find_last_counted(store, number, &round, error))
        return false;
    PlayerResultRow *rows = allocate(ROUND_PILOTS_MAX, sizeof *rows);
    RatingRow *ratings = allocate(ROUND_PILOTS_MAX, sizeof *ratings);
    RowChange *changes = allocate(1 + 2 * ROUND_PILOTS_MAX, sizeof *changes);
    int count = rounds_player_results(store, number, rows, ROUND_PILOTS_MAX, error), used = 0;
    bool sound = count >= 0;
    *winner = rows[0].player_result;
    for (int i = 0; sound && i < count; i++) {
        PlayerResult *player_result = &rows[i].player_result;
        if (round.result.rated) {
            sound = take_back_rating(store, round.result.mode, player_result, &ratings[i], error);
            changes[used++] = rounds_rating_change(&ratings[i], ratings[i].rounds <= 0);
        }
        player_result->won = false;
        player_result->rating_before = player_result->rating_after = 0;
        changes[used++] = (RowChange){.table = &PLAYER_RESULTS, .row = &rows[i]};
    }
    round.result.verdict = (Verdict){.ending = ENDING_VOID};
    round.result.rated = false;
    changes[used++] = (RowChange){.table = &ROUNDS, .row = &round};
    sound = sound && store_commit_now(store, changes, used, error);
    free(changes);
    free(ratings);
    free(rows);
    return sound;
}
