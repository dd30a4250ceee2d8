#include "server/admin/match_export.h"

#include <cJSON.h>
#include <limits.h>
#include <stdlib.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "server/instance/json_writing.h"
#include "server/instance/records_json.h"
#include "server/store/match_tables.h"

/* Results come in pages, so that an answer's size is bounded and other reads are not held up. */
enum { PAGE_PILOTS = 2000, RATINGS_SHOWN = 1000 };

/* The state of either command that takes an operand. */
typedef struct {
    int first_round;
    ServerMode mode;
} Export;

static cJSON *add_pilot(cJSON *array, const char *name, const PublicKey *key)
{
    cJSON *pilot = json_add_row(array);
    cJSON_AddStringToObject(pilot, "name", name);
    char text[PUBLIC_KEY_TEXT_SIZE];
    if (key)
        cJSON_AddStringToObject(pilot, "key", public_key_to_text(key, text));
    return pilot;
}

static void add_player_result(cJSON *array, const PlayerResult *result, bool rated)
{
    cJSON *pilot = add_pilot(array, result->name, result->bot ? NULL : &result->key);
    cJSON_AddBoolToObject(pilot, "ai", result->bot);
    cJSON_AddStringToObject(pilot, "team", team_name(result->team));
    cJSON_AddBoolToObject(pilot, "won", result->won);
    cJSON_AddNumberToObject(pilot, "kills", result->kills);
    cJSON_AddNumberToObject(pilot, "deaths", result->deaths);
    cJSON_AddNumberToObject(pilot, "hits", result->hits);
    cJSON_AddNumberToObject(pilot, "damage", result->damage);
    if (rated) {
        cJSON_AddNumberToObject(pilot, "rating_before", result->rating_before);
        cJSON_AddNumberToObject(pilot, "rating_after", result->rating_after);
    }
}

static void add_round(cJSON *array, const RoundRow *row, const PlayerResultRow *pilots, int count)
{
    const RoundResult *result = &row->result;
    cJSON *round = json_add_row(array);
    cJSON_AddNumberToObject(round, "number", row->number);
    cJSON_AddNumberToObject(round, "ended", (double)row->ended_s);
    cJSON_AddStringToObject(round, "mode", MODE_KEYS[result->mode]);
    cJSON_AddStringToObject(round, "ending", ending_name(result->verdict.ending));
    cJSON_AddStringToObject(round, "winner", result->verdict.winner);
    cJSON_AddBoolToObject(round, "rated", result->rated);
    cJSON_AddNumberToObject(round, "seconds", result->seconds);
    if (result->mode == MODE_INVASION)
        cJSON_AddNumberToObject(round, "waves", result->waves);
    cJSON_AddStringToObject(round, "recording", result->recording);
    cJSON *list = cJSON_AddArrayToObject(round, "pilots");
    for (int i = 0; i < count; i++)
        add_player_result(list, &pilots[i].result, result->rated);
}

/* Frees `json`. */
static bool answer(const Request *request, cJSON *json, bool succeeded)
{
    request_answer_json(request, json);
    cJSON_Delete(json);
    return succeeded;
}

static bool read_results(Database *database, const Request *request, Error *error)
{
    const Export *export = request_state(request);
    cJSON *json = cJSON_CreateObject(), *rounds = cJSON_AddArrayToObject(json, "rounds");
    PlayerResultRow *pilots = allocate(ROUND_PILOTS_MAX, sizeof *pilots);
    RoundRow row;
    int found, shown = 0, next = export->first_round;
    while ((found = round_table_next(database, next, &row, error)) > 0) {
        if (shown >= PAGE_PILOTS) {
            cJSON_AddNumberToObject(json, "next", row.number);
            break;
        }
        found = result_table_read(database, row.number, pilots, ROUND_PILOTS_MAX, error);
        if (found < 0)
            break;
        add_round(rounds, &row, pilots, found);
        shown += found;
        next = row.number + 1;
    }
    free(pilots);
    return answer(request, json, found >= 0);
}

static bool read_ratings(Database *database, const Request *request, Error *error)
{
    const Export *export = request_state(request);
    RatingRow *rows = allocate(RATINGS_SHOWN, sizeof *rows);
    int count = rating_table_best(database, export->mode, rows, RATINGS_SHOWN, error);
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "ratings");
    for (int i = 0; i < count; i++) {
        cJSON *pilot = add_pilot(list, rows[i].name, &rows[i].key);
        cJSON_AddNumberToObject(pilot, "rating", rows[i].rating);
        cJSON_AddNumberToObject(pilot, "rounds", rows[i].rounds);
        cJSON_AddNumberToObject(pilot, "wins", rows[i].wins);
    }
    free(rows);
    return answer(request, json, count >= 0);
}

static bool read_records(Database *database, const Request *request, Error *error)
{
    cJSON *json = cJSON_CreateObject();
    return answer(request, json, records_json(database, INT64_MAX, json, error));
}

bool run_results(const Request *request)
{
    const char *given = request->operands[0];
    Export *export = request_new_state(request, sizeof *export, NULL);
    export->first_round = 1;
    return (!given || parse_integer(given, 1, INT_MAX, &export->first_round, request->error)) &&
           request_await(request, ACCESS_READ, read_results, NULL);
}

bool run_ratings(const Request *request)
{
    const char *given = request->operands[0];
    Export *export = request_new_state(request, sizeof *export, NULL);
    export->mode = game_mode(request->instance->game);
    return (!given || match_mode_parse(given, &export->mode, request->error)) &&
           request_await(request, ACCESS_READ, read_ratings, NULL);
}

bool run_records(const Request *request)
{
    return request_await(request, ACCESS_READ, read_records, NULL);
}
