#include "server/store/rounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/util.h"
#include "server/log.h"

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

static const Column PERFORMANCE_COLUMNS[] = {
    COLUMN(PerformanceRow, "round", round),
    COLUMN(PerformanceRow, "place", place),
    COLUMN(PerformanceRow, "key", performance.key.bytes),
    COLUMN(PerformanceRow, "name", performance.name),
    COLUMN(PerformanceRow, "robot", performance.robot),
    COLUMN(PerformanceRow, "won", performance.won),
    COLUMN(PerformanceRow, "team", performance.team),
    COLUMN(PerformanceRow, "kills", performance.kills),
    COLUMN(PerformanceRow, "deaths", performance.deaths),
    COLUMN(PerformanceRow, "hits", performance.hits),
    COLUMN(PerformanceRow, "damage", performance.damage),
    COLUMN(PerformanceRow, "rating_before", performance.rating_before),
    COLUMN(PerformanceRow, "rating_after", performance.rating_after),
};
static const Table PERFORMANCES = TABLE("performances", PerformanceRow, PERFORMANCE_COLUMNS);

static const Column RATING_COLUMNS[] = {
    COLUMN(RatingRow, "mode", mode),     COLUMN(RatingRow, "key", key.bytes),
    COLUMN(RatingRow, "name", name),     COLUMN(RatingRow, "rating", rating),
    COLUMN(RatingRow, "rounds", rounds), COLUMN(RatingRow, "wins", wins),
};
static const Table RATINGS = TABLE("ratings", RatingRow, RATING_COLUMNS);
static const char ONE_RATING[] = "WHERE mode = :mode AND key = :key";

int rounds_from(Store *store, int first, RoundRow *row, Problem *problem)
{
    Search search = {.clause = "WHERE number >= :number ORDER BY number",
                     .example = &(RoundRow){.number = first}};
    int found = table_select(store_reader(store), &ROUNDS, search, row, 1, problem);
    if (found > 0 &&
        (row->result.mode >= MODE_COUNT || row->result.verdict.ending >= ENDING_COUNT)) {
        problem_set(problem, "round %d in the store is damaged", row->number);
        return -1;
    }
    return found;
}

int rounds_performances(Store *store, int round, PerformanceRow *rows, int capacity,
                        Problem *problem)
{
    Search search = {.clause = "WHERE round = :round ORDER BY place",
                     .example = &(PerformanceRow){.round = round}};
    return table_select(store_reader(store), &PERFORMANCES, search, rows, capacity, problem);
}

int rounds_best_rated(Store *store, ServerMode mode, RatingRow *rows, int capacity,
                      Problem *problem)
{
    Search search = {.clause = "WHERE mode = :mode ORDER BY rating DESC",
                     .example = &(RatingRow){.mode = mode}};
    return table_select(store_reader(store), &RATINGS, search, rows, capacity, problem);
}

/* A pilot who has no rating yet gets a row of zeros. */
static bool load_rating(Store *store, ServerMode mode, const PublicKey *key, RatingRow *row,
                        Problem *problem)
{
    *row = (RatingRow){.mode = mode, .key = *key};
    Search search = {.clause = ONE_RATING, .example = row};
    return table_select(store_reader(store), &RATINGS, search, row, 1, problem) >= 0;
}

bool rounds_ratings_of(Store *store, const PublicKey *key, Ratings *ratings, Problem *problem)
{
    ratings->count = 0;
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        RatingRow *row = &ratings->rows[ratings->count];
        if (!load_rating(store, mode, key, row, problem))
            return false;
        ratings->count += row->rounds > 0;
    }
    return true;
}

int rounds_rated_as(Store *store, const char *name, RatingRow *rows, int capacity, Problem *problem)
{
    RatingRow example = {0};
    snprintf(example.name, sizeof example.name, "%s", name);
    Search search = {.clause = "WHERE name = :name COLLATE NOCASE GROUP BY key",
                     .example = &example};
    return table_select(store_reader(store), &RATINGS, search, rows, capacity, problem);
}

RowChange rounds_rating_change(const RatingRow *row, bool deleted)
{
    return (RowChange){&RATINGS, row, deleted ? ONE_RATING : NULL};
}

static int rating(void *store, ServerMode mode, const PublicKey *key)
{
    RatingRow row;
    Problem problem;
    if (!load_rating(store, mode, key, &row, &problem))
        log_warning("%s", problem.text);
    return clamp_int(row.rating, 0, RATING_MAX);
}

static bool update_rating(Store *store, ServerMode mode, const Performance *performance,
                          RatingRow *row, Problem *problem)
{
    if (!load_rating(store, mode, &performance->key, row, problem))
        return false;
    memcpy(row->name, performance->name, NAME_SIZE);
    row->rating = performance->rating_after;
    row->rounds++;
    row->wins += performance->won;
    return true;
}

static void keep(void *store, const RoundResult *result, const Performance *performances, int count)
{
    Problem problem;
    RoundRow last = {0};
    bool sound = table_select(store_reader(store), &ROUNDS,
                              (Search){.clause = "ORDER BY number DESC"}, &last, 1, &problem) >= 0;
    RoundRow round = {last.number + 1, time(NULL), *result};

    PerformanceRow *rows = allocate(count, sizeof *rows);
    RatingRow *ratings = allocate(count, sizeof *ratings);
    RowChange *changes = allocate(1 + 2 * (size_t)count, sizeof *changes);
    int used = 0;
    changes[used++] = (RowChange){.table = &ROUNDS, .row = &round};
    for (int i = 0; sound && i < count; i++) {
        rows[i] = (PerformanceRow){round.number, i + 1, performances[i]};
        changes[used++] = (RowChange){.table = &PERFORMANCES, .row = &rows[i]};
        if (!result->rated)
            continue;
        sound = update_rating(store, result->mode, &performances[i], &ratings[i], &problem);
        changes[used++] = (RowChange){.table = &RATINGS, .row = &ratings[i]};
    }
    if (!sound || !store_commit_now(store, changes, used, &problem))
        log_warning("the round's result was not kept: %s", problem.text);
    free(changes);
    free(ratings);
    free(rows);
}

Annals rounds_annals(Store *store)
{
    return (Annals){.rating = rating, .keep = keep, .context = store};
}

static bool take_back_rating(Store *store, ServerMode mode, const Performance *performance,
                             RatingRow *row, Problem *problem)
{
    if (!load_rating(store, mode, &performance->key, row, problem))
        return false;
    row->rating = performance->rating_before;
    row->rounds--;
    row->wins -= performance->won;
    return true;
}

/* Only the latest can go, since each rating is worked out from the one before. */
static bool find_last_counted(Store *store, int number, RoundRow *round, Problem *problem)
{
    Search search = {.clause = "WHERE ending != :ending ORDER BY number DESC",
                     .example = &(RoundRow){.result.verdict.ending = ENDING_VOID}};
    int found = table_select(store_reader(store), &ROUNDS, search, round, 1, problem);
    if (found == 0)
        return problem_set(problem, "there is no result to void");
    return found > 0 &&
           (round->number == number ||
            problem_set(problem, "only the last result that counts can be voided, and that is %d",
                        round->number));
}

bool rounds_void(Store *store, int number, Performance *winner, Problem *problem)
{
    RoundRow round;
    if (!find_last_counted(store, number, &round, problem))
        return false;
    PerformanceRow *rows = allocate(ROUND_PILOTS_MAX, sizeof *rows);
    RatingRow *ratings = allocate(ROUND_PILOTS_MAX, sizeof *ratings);
    RowChange *changes = allocate(1 + 2 * ROUND_PILOTS_MAX, sizeof *changes);
    int count = rounds_performances(store, number, rows, ROUND_PILOTS_MAX, problem), used = 0;
    bool sound = count >= 0;
    *winner = rows[0].performance;
    for (int i = 0; sound && i < count; i++) {
        Performance *performance = &rows[i].performance;
        if (round.result.rated) {
            sound = take_back_rating(store, round.result.mode, performance, &ratings[i], problem);
            changes[used++] = rounds_rating_change(&ratings[i], ratings[i].rounds <= 0);
        }
        performance->won = false;
        performance->rating_before = performance->rating_after = 0;
        changes[used++] = (RowChange){.table = &PERFORMANCES, .row = &rows[i]};
    }
    round.result.verdict = (Verdict){.ending = ENDING_VOID};
    round.result.rated = false;
    changes[used++] = (RowChange){.table = &ROUNDS, .row = &round};
    sound = sound && store_commit_now(store, changes, used, problem);
    free(changes);
    free(ratings);
    free(rows);
    return sound;
}
