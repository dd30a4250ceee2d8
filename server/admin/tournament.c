#include "server/admin/tournament.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/modes/match/duel_seats.h"
#include "server/modes/match/mode_change.h"
#include "server/modes/match/organiser.h"
#include "server/store/sql_match_store.h"

Match *request_match(const Request *request)
{
    Match *match = match_of(request->instance->game);
    if (!match)
        error_set(request->error, "this server runs a universe, not a match");
    return match;
}

PRINTF_LIKE(2) static bool confirm(const Request *request, const char *format, ...)
{
    char what[REPLY_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    text_make_plain(what, what, sizeof what);
    log_info("organiser: %s", what);
    text_buffer_printf(request->answer, "%s\n", what);
    return true;
}

bool run_mode(const Request *request)
{
    ServerMode mode;
    Match *match = request_match(request);
    const char *option = request->operands[1];
    if (option && strcmp(option, "--now") != 0)
        return error_set(request->error, "mode takes MODE [--now]");
    if (!match || !match_mode_parse(request->operands[0], &mode, request->error))
        return false;
    bool changing = mode != game_mode(match->game);
    if (!mode_change_request(match, mode, request->error))
        return false;
    if (changing && option && match_in_round(match))
        match_void(match);
    return confirm(request,
                   !changing               ? "The mode stays %s."
                   : match_in_round(match) ? "The mode changes to %s after this round."
                                           : "The mode changes to %s.",
                   MODE_KEYS[mode]);
}

bool run_pause(const Request *request)
{
    Match *match = request_match(request);
    return match && organiser_pause(match, true, request->error) && confirm(request, "Paused.");
}

bool run_resume(const Request *request)
{
    Match *match = request_match(request);
    return match && organiser_pause(match, false, request->error) && confirm(request, "Playing.");
}

bool run_restart_round(const Request *request)
{
    Match *match = request_match(request);
    return match && organiser_restart(match, request->error) &&
           confirm(request, "The round starts again.");
}

bool run_void_round(const Request *request)
{
    Match *match = request_match(request);
    return match && organiser_void(match, request->error) && confirm(request, "The round is void.");
}

static void describe_voiding(const RoundVoiding *voiding, TextBuffer *text)
{
    if (!voiding->was_rated) {
        text_buffer_puts(text, "The result is void. The round was not rated.");
    } else if (voiding->not_restored == 0) {
        text_buffer_puts(text, "The result is void, and the ratings are as they were before it.");
    } else {
        text_buffer_printf(text, "The result is void. %s ", voiding->first_not_restored);
        if (voiding->not_restored > 1)
            text_buffer_printf(text, "and %d more no longer hold", voiding->not_restored - 1);
        else
            text_buffer_puts(text, "no longer holds");
        text_buffer_puts(text, " the rating that it gave them, so theirs was left alone. Everybody "
                               "else's is as it was before the round.");
    }
}

static bool void_in_store(Database *database, const Request *request, Error *error)
{
    return sql_match_store_void(database, request_state(request), error);
}

static bool on_voided(const Request *request)
{
    const RoundVoiding *voiding = request_state(request);
    organiser_void_result(request_match(request), &voiding->first_place);
    TextBuffer text = {0};
    describe_voiding(voiding, &text);
    confirm(request, "%s", text_buffer_text(&text));
    text_buffer_free(&text);
    return true;
}

/* A round may have only just ended. */
static bool void_once_saved(const Request *request)
{
    const UnsavedRounds *unsaved = &request_match(request)->unsaved;
    if (unsaved->failing)
        return error_set(request->error, "the last round could not be saved yet: see the log");
    if (unsaved->count > 0)
        return request_await_tick(request, void_once_saved);
    return request_await(request, ACCESS_WRITE, void_in_store, on_voided);
}

bool run_void_result(const Request *request)
{
    RoundVoiding *voiding = request_new_state(request, sizeof *voiding, NULL);
    return request_match(request) &&
           parse_integer(request->operands[0], 1, INT_MAX, &voiding->number, request->error) &&
           void_once_saved(request);
}

bool run_lock(const Request *request)
{
    DuelSetup setup = duel_setup_default();
    for (char **word = request->operands; *word; word++)
        if (!duel_setup_assign(&setup, *word, request->error))
            return false;
    Match *match = request_match(request);
    if (!match || !organiser_lock(match, &setup, request->error))
        return false;
    for (DuelOption option = 0; option < DUEL_PILOT; option++)
        text_buffer_printf(request->answer, "%s=%s\n", duel_option_spec(option)->key,
                           duel_setup_words(&setup, option));
    return confirm(request, "Both seats are locked.");
}

bool run_unlock(const Request *request)
{
    Match *match = request_match(request);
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

static void mention_absence(const Request *request, const Game *game, const char *typed)
{
    Entrant pilot;
    if (!typed || !entrant_read(&pilot, typed, &(Error){0}))
        return;
    for (int i = 0; i < game->player_count; i++) {
        const Player *player = game->players[i];
        if (player_present(player) && !player->spectator &&
            (pilot.keyed ? public_key_equal(&pilot.key, &player->key)
                         : name_equal(pilot.name, player->name)))
            return;
    }
    text_buffer_printf(request->answer, "%s is absent, and the seat waits for them.\n", pilot.name);
}

bool run_seat(const Request *request)
{
    const char *first = request->operands[0], *second = first ? request->operands[1] : NULL;
    Match *match = request_match(request);
    if (!match || (second && !check_two_names(request)))
        return false;
    int wins[TEAM_COUNT] = {0};
    for (Team team = 0; team < TEAM_COUNT && game_mode(match->game) == MODE_DUEL; team++)
        wins[team] = duel_of(match)->seats[team].wins;
    if (!organiser_seat(match, first ? first : "", second ? second : "", request->error))
        return false;
    const Clients *clients = &request->instance->clients;
    if (second)
        confirm(request, "The seats are kept for %s and %s.", seat_holder_name(clients, first),
                seat_holder_name(clients, second));
    else if (first)
        confirm(request, "A seat is kept for %s.", seat_holder_name(clients, first));
    else
        confirm(request, "The seats are open to anybody.");
    mention_absence(request, match->game, first);
    mention_absence(request, match->game, second);
    if (wins[TEAM_CYAN] + wins[TEAM_GOLD] > 0)
        text_buffer_printf(request->answer, "The series, which stood at %d-%d, has been wiped.\n",
                           wins[TEAM_CYAN], wins[TEAM_GOLD]);
    return true;
}

bool run_best_of(const Request *request)
{
    int rounds;
    Match *match = request_match(request);
    return match && parse_integer(request->operands[0], 1, BEST_OF_MAX, &rounds, request->error) &&
           organiser_best_of(match, rounds, request->error) &&
           confirm(request, "A new series begins.");
}
