#include "server/core/game.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/prefetch.h"
#include "common/base/util.h"
#include "proto/codec/limits.h"
#include "server/core/admission.h"
#include "server/core/broadcast.h"
#include "server/core/chat.h"
#include "server/world/privacy.h"

enum { BIG_SERVER_PLAYERS = 200, PREFETCH_PLAYERS = 4 };

Game *game_create_with(const Mode *mode, const SpectatorHooks *spectator_hooks,
                       const Settings *settings, GameServices services, uint64_t seed,
                       Tick first_tick)
{
    Game *game = allocate(1, sizeof *game);
    *game = (Game){.settings = settings,
                   .services = services,
                   .rng = {seed},
                   .tick = first_tick - 1,
                   .server_mode = settings->server.mode,
                   .mode = mode,
                   .spectator_hooks = spectator_hooks,
                   .spectators = spectator_hooks->create(),
                   .players = allocate(PILOTS_MAX + SPECTATORS_MAX, sizeof(Player *))};
    game->state = game->mode->create(game);
    return game;
}

void game_poll_stores(Game *game, bool wait)
{
    const CommanderStore *commanders = &game->services.commander_store;
    const MatchStore *matches = &game->services.match_store;
    if (commanders->poll)
        commanders->poll(commanders->context, wait);
    if (matches->poll)
        matches->poll(matches->context, wait);
}

void game_destroy(Game *game)
{
    game_poll_stores(game, true); /* a login that is being looked up may yet add a player */
    while (game->player_count > 0)
        game_dismiss(game, game->players[game->player_count - 1], REFUSAL_SHUTDOWN);
    game->mode->destroy(game->state);
    game->spectator_hooks->destroy(game->spectators);
    free(game->players);
    free(game);
}

void game_log(Game *game, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    game->services.log(game->services.context, line);
}

void game_set_observer(Game *game, GameObserver observer)
{
    game->observer = observer;
}

void game_publish(Game *game, FeedKind kind, const char *name, const char *text)
{
    if (game->observer.publish)
        game->observer.publish(game->observer.context, kind, name, text);
}

static bool receive_input_packet(const Game *game, Player *player, const uint8_t *bytes,
                                 size_t size)
{
    player_prefetch(player); /* while the packet is decoded */
    prefetch(&player->viewer, offsetof(Viewer, replication.retries));
    InputPacket packet;
    if (!input_packet_decode(&packet, bytes, size))
        return false;
    viewer_receive(&player->viewer, &packet);
    throttle_acknowledge(&player->throttle, packet.ack, game->tick);
    Tick next = game->tick + 1;
    if (!player->viewpoint.own || input_queue_add(&player->inputs, &packet, next)) {
        player->input_packet_number = packet.number;
        player->input_packet_tick = next;
    }
    return true;
}

static bool receive_request(Game *game, Player *player, const uint8_t *bytes, size_t size)
{
    Message message;
    if (!message_decode(&message, bytes, size) || !message_is_request(&message))
        return false;
    player->idle_ticks = 0;
    if (game->observer.request && game->observer.request(game->observer.context, player, &message))
        return true; /* which may have removed the player */
    if (message.type == MSG_SAY)
        chat_say(player, &message.say);
    else if (message.type == MSG_ASK_KEYS && game->services.ask_keys)
        game->services.ask_keys(game->services.context, player->peer, message.ask_keys.action);
    else if (!game->spectator_hooks->request(player, &message))
        game->mode->request(game->state, player, &message);
    return true;
}

bool game_receive(Game *game, Player *player, Channel channel, const uint8_t *bytes, size_t size)
{
    bool understood = channel == CHANNEL_RELIABLE ? receive_request(game, player, bytes, size)
                                                  : receive_input_packet(game, player, bytes, size);
    game->bad_payloads += !understood;
    return understood;
}

ServerMode game_mode(const Game *game)
{
    return game->server_mode;
}

Message game_welcome_message(const Game *game, const Player *player)
{
    Message message = {MSG_WELCOME, .welcome = {.mode = MODE_SHOWN_AS[game->server_mode],
                                                .spectator = player->spectator}};
    MsgWelcome *m = &message.welcome;
    text_make_plain(game->settings->server.name, m->server_name, sizeof m->server_name);
    text_make_plain(player->name, m->name, sizeof m->name);
    return message;
}

void game_welcome(Game *game, Player *player)
{
    Message message = game_welcome_message(game, player);
    text_make_plain(game->settings->server.greeting, message.welcome.greeting,
                    sizeof message.welcome.greeting);
    player->welcomed = true;
    player->sensor_feed = (SensorFeed){0};
    player_send_now(player, &message);
    player_send_now(player, &(Message){MSG_EXTENSIONS, .extensions = {player->extensions}});
    if (player->role != STAFF_NONE)
        player_send_now(player, &(Message){MSG_ROLE, .role = {player->role}});
    if (game->services.others)
        player_send_now(player, &game->services.others->nodes);
    game->spectator_hooks->greet(player);
    game->mode->greet(game->state, player);
}

static void send_snapshot(Game *game, Player *player)
{
    if (!throttle_allows(&player->throttle, player->viewpoint.scene->tick, game->tick)) {
        game->snapshots_thinned++;
        return;
    }
    prefetch(player->peer, OPAQUE_PREFETCH_BYTES); /* while the snapshot is built */
    sensor_feed_update(player); /* first, so that the snapshot shares its datagram */
    Tick waited = game->tick - player->input_packet_tick;
    Snapshot snapshot;
    viewer_build(&player->viewer, &player->viewpoint, player->extensions, &snapshot);
    snapshot.input_packet = player->input_packet_number;
    snapshot.waited = (uint8_t)(waited < INPUT_PACKET_WAIT_MAX ? waited : INPUT_PACKET_WAIT_MAX);

    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = snapshot_encode(&snapshot, bytes, sizeof bytes);
    assert(size > 0);
    game->services.send(game->services.context, player->peer, CHANNEL_UNRELIABLE, bytes, size);
    game->snapshots++;
}

/* When ticks run one at a time, half of the players get a snapshot on each. */
static bool snapshot_due(const Game *game, const Player *player, int ticks_run)
{
    return ticks_run >= TICKS_PER_SNAPSHOT || (game->tick + player->id) % TICKS_PER_SNAPSHOT == 0;
}

/* The delay buffer can show one scene for several snapshots, and it need be sent only once. */
static bool scene_already_sent(const Player *player)
{
    return player->delay_ticks > 0 && player->viewer.open &&
           player->viewer.replication.tick == player->viewpoint.scene->tick;
}

static void send_view(Game *game, Player *player, int ticks_run)
{
    if (player->viewpoint.scene) {
        if (snapshot_due(game, player, ticks_run) && !scene_already_sent(player))
            send_snapshot(game, player);
        game->snapshots_left_out += max_int(ticks_run / TICKS_PER_SNAPSHOT - 1, 0);
    } else if (player->viewer.open) {
        viewer_close(&player->viewer);
        player->inputs = (InputQueue){0};
        player->throttle = (Throttle){0};
        player->sensor_feed = (SensorFeed){0};
        player_send_now(player, &(Message){MSG_EPOCH_ENDED, .epoch_ended = {player->viewer.epoch}});
    }
}

static void run_tick(Game *game)
{
    game->tick++;
    game_poll_stores(game, false);
    admission_release_absent(game);
    for (int i = 0; i < game->player_count; i++) {
        if (i + PREFETCH_PLAYERS < game->player_count)
            player_prefetch(game->players[i + PREFETCH_PLAYERS]);
        Player *player = game->players[i];
        if (player_present(player) && !player->welcomed)
            game_welcome(game, player);
        player->input = input_queue_take(&player->inputs, game->tick);
    }
    game->mode->tick(game->state, game->tick);
    game->spectator_hooks->tick(game);
}

void game_run(Game *game, int ticks)
{
    for (int i = 0; i < ticks; i++)
        run_tick(game);
    for (int i = 0; i < game->player_count; i++) {
        /* A viewer's first fields say what else to fetch, so they are fetched earlier still. */
        int soon = i + TICKS_PER_SNAPSHOT, later = soon + TICKS_PER_SNAPSHOT;
        if (later < game->player_count && snapshot_due(game, game->players[later], ticks))
            prefetch(&game->players[later]->viewer, offsetof(Viewer, replication.urgent));
        if (soon < game->player_count && snapshot_due(game, game->players[soon], ticks))
            viewer_prefetch(&game->players[soon]->viewer);
        Player *player = game->players[i];
        if (!player_present(player))
            continue;
        if (snapshot_due(game, player, ticks))
            broadcast_flush(player);
        send_view(game, player, ticks);
    }
}

int game_ticks_at_once(const Game *game)
{
    return game->player_count < BIG_SERVER_PLAYERS ? TICKS_PER_SNAPSHOT : 1;
}

bool game_at_rest(const Game *game)
{
    return game->player_count == 0 && game->mode->at_rest(game->state);
}

void game_announce(Game *game, const char *text, Urgency urgency)
{
    Message message = {.type = MSG_ANNOUNCEMENT};
    text_make_plain(text, message.announcement.text, sizeof message.announcement.text);
    EncodedMessage *encoded = encoded_message_create(&message);
    for (int i = 0; i < game->player_count; i++) {
        if (urgency == ANNOUNCE_AT_ONCE)
            player_send_encoded_now(game->players[i], encoded);
        else
            player_send_encoded(game->players[i], encoded);
    }
    encoded_message_release(encoded);
}

GameStats game_stats(const Game *game)
{
    GameStats stats = {.tick = game->tick,
                       .snapshots = game->snapshots,
                       .snapshots_left_out = game->snapshots_left_out,
                       .snapshots_thinned = game->snapshots_thinned,
                       .bad_payloads = game->bad_payloads,
                       .delay_buffer_bytes =
                           game->spectator_hooks->buffered_bytes(game->spectators)};
    for (int i = 0; i < game->player_count; i++) {
        const Player *player = game->players[i];
        bool playing = player_present(player) && !player->spectator;
        stats.pilots += playing;
        stats.listed_pilots += playing && privacy_is_public(player->pilot);
        stats.spectators += player->spectator;
    }
    const OtherNodes *others = game->services.others;
    stats.listed_places = game->settings->server.max_pilots + (others ? others->places : 0);
    for (int i = 0; i < remote_count(others); i++)
        stats.listed_pilots += remote_known_to(&others->pilots[i].presence, 0);
    return stats;
}
