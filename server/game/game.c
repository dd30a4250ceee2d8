#include "server/game/game.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/util.h"
#include "proto/limits.h"
#include "server/career/universe.h"
#include "server/game/chat.h"
#include "server/game/door.h"
#include "server/match/match.h"

enum { BIG_SERVER_GUESTS = 200 };

static const Mode *const MODES[MODE_COUNT] = {
    [MODE_UNIVERSE] = &universe_mode,
    [MODE_DEATHMATCH] = &match_mode,
    [MODE_DUEL] = &match_mode,
    [MODE_TEAMS] = &match_mode,
};

Game *game_create(const Settings *settings, GameHost host, uint64_t seed, Tick first_tick)
{
    Game *game = allocate(1, sizeof *game);
    *game = (Game){.settings = settings,
                   .host = host,
                   .rng = {seed},
                   .tick = first_tick - 1,
                   .mode = MODES[settings->server.mode],
                   .guests = allocate(PILOTS_MAX + SPECTATORS_MAX, sizeof(Guest *))};
    game->state = game->mode->create(game);
    return game;
}

void game_destroy(Game *game)
{
    while (game->guest_count > 0)
        game_dismiss(game, game->guests[game->guest_count - 1], REFUSAL_SHUTDOWN);
    game->mode->destroy(game->state);
    gallery_free(&game->gallery);
    free(game->guests);
    free(game);
}

void game_log(Game *game, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    game->host.log(game->host.context, line);
}

static bool receive_report(const Game *game, Guest *guest, const uint8_t *bytes, size_t size)
{
    Report report;
    if (!report_decode(&report, bytes, size))
        return false;
    viewer_hear(&guest->viewer, &report);
    throttle_hear(&guest->throttle, report.receipt, game->tick);
    Tick next = game->tick + 1;
    if (!guest->viewpoint.own || input_queue_add(&guest->inputs, &report, next)) {
        guest->report = report.number;
        guest->report_tick = next;
    }
    return true;
}

static bool receive_request(Game *game, Guest *guest, const uint8_t *bytes, size_t size)
{
    Message message;
    if (!message_decode(&message, bytes, size) || !message_is_request(&message))
        return false;
    guest->idle_ticks = 0;
    if (message.type == MSG_SAY)
        chat_say(guest, &message.say);
    else if (!gallery_request(guest, &message))
        game->mode->request(game->state, guest, &message);
    return true;
}

bool game_receive(Game *game, Guest *guest, Channel channel, const uint8_t *bytes, size_t size)
{
    bool understood = channel == CHANNEL_RELIABLE ? receive_request(game, guest, bytes, size)
                                                  : receive_report(game, guest, bytes, size);
    game->bad_payloads += !understood;
    return understood;
}

static void welcome(Game *game, Guest *guest)
{
    const ServerSettings *settings = &game->settings->server;
    Message message = {MSG_WELCOME,
                       .welcome = {.mode = settings->mode, .spectator = guest->spectator}};
    MsgWelcome *m = &message.welcome;
    text_make_plain(settings->name, m->server_name, sizeof m->server_name);
    text_make_plain(settings->greeting, m->greeting, sizeof m->greeting);
    text_make_plain(guest->name, m->name, sizeof m->name);
    guest->welcomed = true;
    guest_send_now(guest, &message);
    gallery_greet(guest);
    game->mode->greet(game->state, guest);
}

static void send_snapshot(Game *game, Guest *guest)
{
    if (!throttle_allows(&guest->throttle, guest->viewpoint.scene->tick, game->tick)) {
        game->snapshots_thinned++;
        return;
    }
    Tick waited = game->tick - guest->report_tick;
    Snapshot snapshot;
    viewer_build(&guest->viewer, &guest->viewpoint, &snapshot);
    snapshot.report = guest->report;
    snapshot.waited = (uint8_t)(waited < REPORT_WAIT_MAX ? waited : REPORT_WAIT_MAX);

    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = snapshot_encode(&snapshot, bytes, sizeof bytes);
    assert(size > 0);
    game->host.send(game->host.context, guest->peer, CHANNEL_UNRELIABLE, bytes, size);
    game->snapshots++;
}

/* When ticks run singly, half the guests are served on each. */
static bool snapshot_due(const Game *game, const Guest *guest, int ticks_run)
{
    return ticks_run >= TICKS_PER_SNAPSHOT || (game->tick + guest->id) % TICKS_PER_SNAPSHOT == 0;
}

static void show_sky(Game *game, Guest *guest, int ticks_run)
{
    if (guest->viewpoint.scene) {
        if (snapshot_due(game, guest, ticks_run) && !onlooker_is_up_to_date(guest))
            send_snapshot(game, guest);
        game->snapshots_left_out += max_int(ticks_run / TICKS_PER_SNAPSHOT - 1, 0);
    } else if (guest->viewer.open) {
        viewer_close(&guest->viewer);
        guest->inputs = (InputQueue){0};
        guest->throttle = (Throttle){0};
        guest_send_now(guest, &(Message){MSG_SKY_CLOSED, .sky_closed = {guest->viewer.epoch}});
    }
}

static void run_tick(Game *game)
{
    game->tick++;
    door_release_absent(game);
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        if (guest_present(guest) && !guest->welcomed)
            welcome(game, guest);
        guest->input = input_queue_take(&guest->inputs, game->tick);
    }
    game->mode->tick(game->state, game->tick);
    gallery_show(game);
}

void game_run(Game *game, int ticks)
{
    for (int i = 0; i < ticks; i++)
        run_tick(game);
    for (int i = 0; i < game->guest_count; i++) {
        int soon = i + TICKS_PER_SNAPSHOT;
        if (soon < game->guest_count && snapshot_due(game, game->guests[soon], ticks))
            viewer_prefetch(&game->guests[soon]->viewer);
        if (guest_present(game->guests[i]))
            show_sky(game, game->guests[i], ticks);
    }
}

int game_ticks_at_once(const Game *game)
{
    return game->guest_count < BIG_SERVER_GUESTS ? TICKS_PER_SNAPSHOT : 1;
}

bool game_at_rest(const Game *game)
{
    return game->guest_count == 0 && game->mode->at_rest(game->state);
}

void game_announce(Game *game, const char *text, Urgency urgency)
{
    Message message = {.type = MSG_ANNOUNCEMENT};
    text_make_plain(text, message.announcement.text, sizeof message.announcement.text);
    for (int i = 0; i < game->guest_count; i++)
        (urgency == ANNOUNCE_AT_ONCE ? guest_send_now : guest_send)(game->guests[i], &message);
}

GameFigures game_figures(const Game *game)
{
    GameFigures figures = {.tick = game->tick,
                           .snapshots = game->snapshots,
                           .snapshots_left_out = game->snapshots_left_out,
                           .snapshots_thinned = game->snapshots_thinned,
                           .bad_payloads = game->bad_payloads,
                           .reel_bytes = game->gallery.reel ? reel_bytes(game->gallery.reel) : 0};
    for (int i = 0; i < game->guest_count; i++) {
        const Guest *guest = game->guests[i];
        bool playing = guest_present(guest) && !guest->spectator;
        figures.pilots += playing;
        figures.listed_pilots += playing && !(guest->pilot && guest->pilot->commander.scrambled);
        figures.spectators += guest->spectator;
    }
    return figures;
}
