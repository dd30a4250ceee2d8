#include "server/admin/tournament.h"

#include <cJSON.h>
#include <limits.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/host/host.h"
#include "server/modes/match/organiser.h"
#include "server/store/rounds.h"

/* The answer is put together between ticks, so it comes in pages. */
enum { PAGE_PILOTS = 2000, RATINGS_SHOWN = 1000 };

static Match *find_match(const Request *request)
{
    Match *match = match_of(request->host->game);
    if (!match)
        error_set(request->error, "this server runs a universe, not a match");
    return match;
}

static bool confirm(const Request *request, const char *what)
{
    log_info("organiser: %s", what);
    fprintf(request->answer, "%s\n", what);
    return true;
}

bool run_pause(const Request *request)
{
    Match *match = find_match(request);
    return match && organiser_pause(match, true, request->error) && confirm(request, "Paused.");
}

bool run_resume(const Request *request)
{
    Match *match = find_match(request);
    return match && organiser_pause(match, false, request->error) && confirm(request, "Playing.");
}

bool run_restart_round(const Request *request)
{
    Match *match = find_match(request);
    return match && organiser_restart(match, request->error) &&
           confirm(request, "The round starts again.");
}

bool run_void_round(const Request *request)
{
    Match *match = find_match(request);
    return match && organiser_void(match, request->error) && confirm(request, "The round is void.");
}

bool run_void_result(const Request *request)
{
    int number;
    PlayerResult winner;
    Match *match = find_match(request);
    if (!match || !parse_integer(request->operands[0], 1, INT_MAX, &number, request->error) ||
        !rounds_void(request->host->store, number, &winner, request->error))
        return false;
    organiser_void_result(match, &winner);
    return confirm(request, "The result is void, and the ratings are as they were before it.");
}

bool run_lock(const Request *request)
{
    DuelSetup setup = duel_setup_default();
    for (char **word = request->operands; *word; word++)
        if (!duel_setup_assign(&setup, *word, request->error))
            return false;
    Match *match = find_match(request);
    if (!match || !organiser_lock(match, &setup, request->error))
        return false;
    for (DuelOption option = 0; option < DUEL_PILOT; option++)
        fprintf(request->answer, "%s=%s\n", duel_option_spec(option)->key,
                duel_setup_words(&setup, option));
    return confirm(request, "Both seats are locked.");
}

bool run_unlock(const Request *request)
{
    Match *match = find_match(request);
    return match && organiser_lock(match, NULL, request->error) &&
           confirm(request, "The pilots choose their own ships.");
}

bool run_seat(const Request *request)
{
    const char *first = request->operands[0], *second = first ? request->operands[1] : NULL;
    Match *match = find_match(request);
    return match &&
           organiser_seat(match, first ? first : "", second ? second : "", request->error) &&
           confirm(request, first ? "The seats are kept." : "The seats are open to anybody.");
}

bool run_best_of(const Request *request)
{
    int rounds;
    Match *match = find_match(request);
    return match && parse_integer(request->operands[0], 1, BEST_OF_MAX, &rounds, request->error) &&
           organiser_best_of(match, rounds, request->error) &&
           confirm(request, "A new series begins.");
}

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

static void add_player_result(cJSON *array, const PlayerResult *player_result, bool rated)
{
    cJSON *pilot =
        add_pilot(array, player_result->name, player_result->bot ? NULL : &player_result->key);
    cJSON_AddBoolToObject(pilot, "ai", player_result->bot);
    cJSON_AddStringToObject(pilot, "team", team_name(player_result->team));
    cJSON_AddBoolToObject(pilot, "won", player_result->won);
    cJSON_AddNumberToObject(pilot, "kills", player_result->kills);
    cJSON_AddNumberToObject(pilot, "deaths", player_result->deaths);
    cJSON_AddNumberToObject(pilot, "hits", player_result->hits);
    cJSON_AddNumberToObject(pilot, "damage", player_result->damage);
    if (rated) {
        cJSON_AddNumberToObject(pilot, "rating_before", player_result->rating_before);
        cJSON_AddNumberToObject(pilot, "rating_after", player_result->rating_after);
    }
}

static void add_round(cJSON *array, const RoundRow *row, const PlayerResultRow *pilots, int count)
{
    const RoundResult *result = &row->result;
    cJSON *round = cJSON_CreateObject();
    cJSON_AddItemToArray(array, round);
    cJSON_AddNumberToObject(round, "number", row->number);
    cJSON_AddNumberToObject(round, "ended", (double)row->ended_s);
    cJSON_AddStringToObject(round, "mode", server_mode_name(result->mode));
    cJSON_AddStringToObject(round, "ending", ending_name(result->verdict.ending));
    cJSON_AddStringToObject(round, "winner", result->verdict.winner);
    cJSON_AddBoolToObject(round, "rated", result->rated);
    cJSON_AddNumberToObject(round, "seconds", result->seconds);
    cJSON *list = cJSON_AddArrayToObject(round, "pilots");
    for (int i = 0; i < count; i++)
        add_player_result(list, &pilots[i].player_result, result->rated);
}

/* Takes `json`. */
static bool answer_if(bool succeeded, const Request *request, cJSON *json)
{
    if (succeeded)
        request_answer_json(request, json);
    cJSON_Delete(json);
    return succeeded;
}

bool run_results(const Request *request)
{
    int next = 1;
    if (request->operands[0] &&
        !parse_integer(request->operands[0], 1, INT_MAX, &next, request->error))
        return false;
    cJSON *json = cJSON_CreateObject(), *rounds = cJSON_AddArrayToObject(json, "rounds");
    PlayerResultRow *pilots = allocate(ROUND_PILOTS_MAX, sizeof *pilots);
    Store *store = request->host->store;
    RoundRow row;
    int found, shown = 0;
    while ((found = rounds_from(store, next, &row, request->error)) > 0) {
        if (shown >= PAGE_PILOTS) {
            cJSON_AddNumberToObject(json, "next", row.number);
            break;
        }
        found = rounds_player_results(store, row.number, pilots, ROUND_PILOTS_MAX, request->error);
        if (found < 0)
            break;
        add_round(rounds, &row, pilots, found);
        shown += found;
        next = row.number + 1;
    }
    free(pilots);
    return answer_if(found >= 0, request, json);
}

bool run_ratings(const Request *request)
{
    RatingRow *rows = allocate(RATINGS_SHOWN, sizeof *rows);
    int count = rounds_best_rated(request->host->store, request->host->settings.server.mode, rows,
                                  RATINGS_SHOWN, request->error);
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "ratings");
    for (int i = 0; i < count; i++) {
        cJSON *pilot = add_pilot(list, rows[i].name, &rows[i].key);
        cJSON_AddNumberToObject(pilot, "rating", rows[i].rating);
        cJSON_AddNumberToObject(pilot, "rounds", rows[i].rounds);
        cJSON_AddNumberToObject(pilot, "wins", rows[i].wins);
    }
    free(rows);
    return answer_if(count >= 0, request, json);
}
