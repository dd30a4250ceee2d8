#include "server/admin/tournament.h"

#include <cJSON.h>
#include <limits.h>
#include <stdlib.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/modes/match/organiser.h"
#include "server/store/rounds.h"

/* Results come in pages, so that building one answer cannot hold up the ticks for long. */
enum { PAGE_PILOTS = 2000, RATINGS_SHOWN = 1000 };

static Match *find_match(const Request *request)
{
    Match *match = match_of(request->instance->game);
    if (!match)
        error_set(request->error, "this server runs a universe, not a match");
    return match;
}

static bool confirm(const Request *request, const char *what)
{
    log_info("organiser: %s", what);
    text_buffer_printf(request->answer, "%s\n", what);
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
        !rounds_void(request->store, number, &winner, request->error))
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
        text_buffer_printf(request->answer, "%s=%s\n", duel_option_spec(option)->key,
                           duel_setup_words(&setup, option));
    return confirm(request, "Both seats are locked.");
}

bool run_unlock(const Request *request)
{
    Match *match = find_match(request);
    return match && organiser_lock(match, NULL, request->error) &&
           confirm(request, "The pilots choose their own ships.");
}

/* For the key of somebody who is connected, their name. Otherwise, what was typed. */
static const char *seat_holder_name(const Clients *clients, const char *typed)
{
    Who who;
    bool is_key = who_parse(&who, typed, &(Error){0}) && who_is_key(&who);
    for (const Client *client = clients_first(clients); client && is_key;
         client = client_next(client))
        if (who_equal(&client->key, &who))
            return client->login.name;
    return typed;
}

/* Two words could be two pilots, or one whose name has a space in it. */
static bool check_two_names(const Request *request)
{
    char typed[SETTING_TEXT_SIZE], name[NAME_SIZE];
    if (!request_text(request, 0, typed, sizeof typed) || !name_clean(typed, name))
        return true;
    for (const Client *client = clients_first(&request->instance->clients); client;
         client = client_next(client))
        if (name_equal(client->login.name, name))
            return error_set(
                request->error,
                "that could mean two pilots, or only %s: put that name in quotes, or give keys",
                client->login.name);
    return true;
}

bool run_seat(const Request *request)
{
    const char *first = request->operands[0], *second = first ? request->operands[1] : NULL;
    Match *match = find_match(request);
    if (!match || (second && !check_two_names(request)) ||
        !organiser_seat(match, first ? first : "", second ? second : "", request->error))
        return false;
    const Clients *clients = &request->instance->clients;
    Error sentence = {"The seats are open to anybody."};
    if (second)
        error_set(&sentence, "The seats are kept for %s and %s.", seat_holder_name(clients, first),
                  seat_holder_name(clients, second));
    else if (first)
        error_set(&sentence, "A seat is kept for %s.", seat_holder_name(clients, first));
    return confirm(request, sentence.text);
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
    cJSON_AddStringToObject(round, "mode", MODE_KEYS[result->mode]);
    cJSON_AddStringToObject(round, "ending", ending_name(result->verdict.ending));
    cJSON_AddStringToObject(round, "winner", result->verdict.winner);
    cJSON_AddBoolToObject(round, "rated", result->rated);
    cJSON_AddNumberToObject(round, "seconds", result->seconds);
    cJSON *list = cJSON_AddArrayToObject(round, "pilots");
    for (int i = 0; i < count; i++)
        add_player_result(list, &pilots[i].player_result, result->rated);
}

/* Frees `json`. */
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
    Store *store = request->store;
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
    int count = rounds_best_rated(request->store, request->instance->options.settings->server.mode,
                                  rows, RATINGS_SHOWN, request->error);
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
