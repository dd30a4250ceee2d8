#include "server/admin/match_export.h"

#include <cJSON.h>
#include <limits.h>
#include <stdlib.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "server/instance/records_json.h"
#include "server/store/match_tables.h"

/* Results come in pages, so that an answer's size is bounded and other reads are not held up. */
enum { PAGE_PILOTS = 2000, RATINGS_SHOWN = 1000 };

typedef struct {
    StoreRequest request;
    int first_round;
    ServerMode mode;
    AdminReply *reply;
    char *json;
} Export;

static cJSON *add_pilot(cJSON *array, const char *name, const PublicKey *key)
{
    cJSON *pilot = cJSON_CreateObject();
    cJSON_AddItemToArray(array, pilot);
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
    cJSON *round = cJSON_CreateObject();
    cJSON_AddItemToArray(array, round);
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
static bool finish(Export *export, cJSON *json, bool succeeded)
{
    export->json = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return succeeded;
}

static bool read_results(Database *database, void *request, Error *error)
{
    Export *export = request;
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
    return finish(export, json, found >= 0);
}

static bool read_ratings(Database *database, void *request, Error *error)
{
    Export *export = request;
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
    return finish(export, json, count >= 0);
}

static bool read_records(Database *database, void *request, Error *error)
{
    cJSON *json = cJSON_CreateObject();
    return finish(request, json, records_json(database, INT64_MAX, json, error));
}

static void send_reply(StoreRequest *request)
{
    Export *export = request->owner;
    if (request->ok)
        text_buffer_printf(&export->reply->text, "%s\n", export->json);
    export->reply->error = request->error;
    admin_reply_send(export->reply, request->ok);
    cJSON_free(export->json);
    free(export);
}

static bool start(const Request *request, DatabaseWork *read, int first_round, ServerMode mode)
{
    Export *export = allocate(1, sizeof *export);
    *export = (Export){.request = {.on_done = send_reply, .owner = export},
                       .first_round = first_round,
                       .mode = mode,
                       .reply = request_defer(request)};
    store_submit(request->store, ACCESS_READ, read, &export->request);
    return true;
}

bool run_results(const Request *request)
{
    const char *given = request->operands[0];
    int first = 1;
    return (!given || parse_integer(given, 1, INT_MAX, &first, request->error)) &&
           start(request, read_results, first, MODE_COUNT);
}

bool run_ratings(const Request *request)
{
    ServerMode mode = game_mode(request->instance->game);
    const char *given = request->operands[0];
    return (!given || match_mode_parse(given, &mode, request->error)) &&
           start(request, read_ratings, 0, mode);
}

bool run_records(const Request *request)
{
    return start(request, read_records, 0, MODE_INVASION);
}
