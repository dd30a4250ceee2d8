/* The documents that are read from the store. */
#include <stdlib.h>

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "server/instance/json_writing.h"
#include "server/instance/records_json.h"
#include "server/store/commander_table.h"
#include "server/store/match_tables.h"
#include "server/web/api_documents.h"

enum { LEADERS_MAX = 10, ROUNDS_MAX = 10, PLACES_MAX = 8, RATINGS_READ = 100 };

/* A scrambled commander's row stands as it did when they were last public. */
static bool add_commanders(Database *database, LeaderboardOrder order, cJSON *rows, Error *error)
{
    LeaderboardEntry entries[LEADERS_MAX];
    int count = commander_table_leaderboard(database, order, 0, entries, LEADERS_MAX, error);
    for (int i = 0; i < count; i++) {
        const LeaderboardRow *shown = &entries[i].row;
        cJSON *row = json_add_row(rows);
        api_add_text(row, "name", entries[i].name);
        cJSON_AddStringToObject(row, "rank", rank_name(rank_for_points((int)shown->points)));
        cJSON_AddNumberToObject(row, "points", shown->points);
        cJSON_AddNumberToObject(row, "wealth", (double)shown->wealth_tenths / 10);
    }
    return count >= 0;
}

static int best_first(const void *a, const void *b)
{
    return ((const RatingRow *)b)->rating - ((const RatingRow *)a)->rating;
}

static bool undo_round(Database *database, int round, RatingRow *ratings, int count, Error *error)
{
    PlayerResultRow *rows = allocate(ROUND_PILOTS_MAX, sizeof *rows);
    int pilots = result_table_read(database, round, rows, ROUND_PILOTS_MAX, error);
    for (int i = 0; i < pilots; i++)
        for (RatingRow *rating = ratings; rating < ratings + count; rating++)
            if (public_key_equal(&rating->key, &rows[i].result.key)) {
                rating->rating = rows[i].result.rating_before;
                rating->rounds--;
                rating->wins -= rows[i].result.won;
            }
    free(rows);
    return pilots >= 0;
}

/* A change of rating would give away a round that spectators are still watching. */
static bool undo_withheld_rounds(Database *database, ApiScope scope, RatingRow *ratings, int count,
                                 Error *error)
{
    RoundRow round;
    int found = round_table_before(database, INT32_MAX, &round, error);
    for (; found > 0 && round.ended_s > scope.public_until_s;
         found = round_table_before(database, round.number, &round, error))
        if (round.result.mode == scope.mode && round.result.rated &&
            round.result.verdict.ending != ENDING_VOID &&
            !undo_round(database, round.number, ratings, count, error))
            return false;
    qsort(ratings, count, sizeof *ratings, best_first);
    return found >= 0;
}

static bool add_ratings(Database *database, ApiScope scope, cJSON *rows, Error *error)
{
    RatingRow ratings[RATINGS_READ];
    int count = rating_table_best(database, scope.mode, ratings, RATINGS_READ, error);
    if (count < 0 || !undo_withheld_rounds(database, scope, ratings, count, error))
        return false;
    for (int i = 0; i < count && cJSON_GetArraySize(rows) < LEADERS_MAX; i++) {
        if (ratings[i].rounds <= 0)
            continue;
        cJSON *row = json_add_row(rows);
        api_add_text(row, "name", ratings[i].name);
        cJSON_AddNumberToObject(row, "rating", ratings[i].rating);
        cJSON_AddNumberToObject(row, "rounds", ratings[i].rounds);
        cJSON_AddNumberToObject(row, "wins", ratings[i].wins);
    }
    return true;
}

bool api_leaderboard(Database *database, ApiScope scope, cJSON *json, Error *error)
{
    if (scope.mode != MODE_UNIVERSE)
        return add_ratings(database, scope, cJSON_AddArrayToObject(json, "ratings"), error);
    return add_commanders(database, LEADERBOARD_BY_POINTS, cJSON_AddArrayToObject(json, "by_rank"),
                          error) &&
           add_commanders(database, LEADERBOARD_BY_WEALTH,
                          cJSON_AddArrayToObject(json, "by_wealth"), error);
}

static bool add_round(Database *database, const RoundRow *round, cJSON *json, Error *error)
{
    const RoundResult *result = &round->result;
    cJSON_AddNumberToObject(json, "number", round->number);
    cJSON_AddNumberToObject(json, "time", (double)round->ended_s);
    cJSON_AddNumberToObject(json, "seconds", result->seconds);
    cJSON_AddStringToObject(json, "mode", MODE_KEYS[result->mode]);
    cJSON_AddStringToObject(json, "ending", ending_name(result->verdict.ending));
    api_add_text(json, "winner", result->verdict.winner);
    cJSON *pilots = cJSON_AddArrayToObject(json, "pilots");
    PlayerResultRow rows[PLACES_MAX];
    int count = result_table_read(database, round->number, rows, PLACES_MAX, error);
    for (int i = 0; i < count; i++) {
        cJSON *row = json_add_row(pilots);
        api_add_text(row, "name", rows[i].result.name);
        cJSON_AddBoolToObject(row, "bot", rows[i].result.bot);
        cJSON_AddNumberToObject(row, "kills", rows[i].result.kills);
        cJSON_AddNumberToObject(row, "deaths", rows[i].result.deaths);
    }
    return count >= 0;
}

bool api_results(Database *database, ApiScope scope, cJSON *json, Error *error)
{
    cJSON *results = cJSON_AddArrayToObject(json, "results");
    RoundRow round;
    int found = round_table_before(database, INT32_MAX, &round, error);
    for (; found > 0 && cJSON_GetArraySize(results) < ROUNDS_MAX;
         found = round_table_before(database, round.number, &round, error))
        if (round.ended_s <= scope.public_until_s &&
            !add_round(database, &round, json_add_row(results), error))
            return false;
    return found >= 0;
}

bool api_records(Database *database, ApiScope scope, cJSON *json, Error *error)
{
    return records_json(database, scope.public_until_s, json, error);
}
