#include "server/core/admission.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/rate_limit.h"
#include "common/base/util.h"

enum { ABSENCE_TICKS_MAX = 30 * TICKS_PER_SECOND, STAFF_PLACES = 4 };

/* A crowd is whoever comes from an address after its first two. */
enum { PLACES_BEFORE_CROWD = 2, CROWD_PERCENT_MAX = 75 };

static void remove_player(Game *game, Player *player)
{
    game->mode->leave(game->state, player);
    game->spectator_hooks->leave(player);
    int kept = 0;
    for (int i = 0; i < game->player_count; i++)
        if (game->players[i] != player)
            game->players[kept++] = game->players[i];
    game->player_count = kept;
    player_free(player);
}

void game_dismiss(Game *game, Player *player, Refusal why)
{
    if (player_present(player))
        game->services.dismiss(game->services.context, player->peer, why);
    player->peer = NULL;
    remove_player(game, player);
}

/* One key may both fly and watch, as when somebody opens a second window. */
static Player *find_returning(const Game *game, const JoinRequest *request)
{
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        if (player->spectator == request->spectator &&
            public_key_equal(&player->key, &request->key))
            return player;
    }
    return NULL;
}

bool admission_knows_key(const Game *game, const PublicKey *key)
{
    return find_returning(game, &(JoinRequest){.key = *key}) ||
           find_returning(game, &(JoinRequest){.key = *key, .spectator = true});
}

bool game_name_taken(const Game *game, const Player *player)
{
    for (int i = 0; i < game->player_count; i++) {
        const Player *other = game->players[i];
        if (strcmp(other->folded_name, player->folded_name) == 0 &&
            !public_key_equal(&other->key, &player->key))
            return true;
    }
    return false;
}

/* Absent pilots count. */
static Refusal check_room(const Game *game, bool spectator, bool staff)
{
    const ServerSettings *settings = &game->settings->server;
    int limit = spectator ? settings->max_spectators : settings->max_pilots;
    /* A node must take whoever comes to its systems, so the limit is on all of them together. */
    if (!spectator && game->services.others)
        limit = clamp_int(limit + game->services.others->spare_places, 1, PILOTS_MAX);
    if (staff && limit > 0)
        limit = min_int(limit + STAFF_PLACES, spectator ? SPECTATORS_MAX : PILOTS_MAX);
    int count = 0;
    for (int i = 0; i < game->player_count; i++)
        count += game->players[i]->spectator == spectator;
    if (count < limit)
        return REFUSAL_NONE;
    return spectator && limit == 0 ? REFUSAL_NO_SPECTATORS : REFUSAL_FULL;
}

/* One club may fill most of a server, but two or three addresses may not fill it all. */
static bool crowds_have_their_share(const Game *game, const JoinRequest *request)
{
    uint16_t places[ORIGIN_COUNT] = {0};
    int in_crowds = 0;
    for (int i = 0; i < game->player_count; i++) {
        const Player *player = game->players[i];
        if (player->origin != 0 && player->spectator == request->spectator)
            in_crowds += ++places[player->origin] > PLACES_BEFORE_CROWD;
    }
    const ServerSettings *settings = &game->settings->server;
    int all = request->spectator ? settings->max_spectators : settings->max_pilots;
    return !request->staff && places[request->origin] >= PLACES_BEFORE_CROWD &&
           in_crowds >= max_int(all * CROWD_PERCENT_MAX / 100, settings->max_per_address);
}

/* The docked pilot who would give way to a newcomer, or NULL. Of those who have been idle long
 * enough, it is the one whose address has the most connections, and then the one idle longest. */
static Player *choose_idler(const Game *game)
{
    uint16_t connections[ORIGIN_COUNT] = {0};
    for (int i = 0; i < game->player_count; i++)
        connections[game->players[i]->origin] += player_present(game->players[i]);
    Tick least = (Tick)game->settings->universe.idle_seconds * TICKS_PER_SECOND;
    Player *chosen = NULL;
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        if (player->idle_ticks <= least)
            continue;
        int more = chosen ? connections[player->origin] - connections[chosen->origin] : 1;
        if (more > 0 || (more == 0 && player->idle_ticks > chosen->idle_ticks))
            chosen = player;
    }
    return chosen;
}

static Player *admit(Game *game, const JoinRequest *request, Refusal *why)
{
    if (crowds_have_their_share(game, request)) {
        *why = REFUSAL_FULL;
        return NULL;
    }
    Player *player = allocate(1, sizeof *player);
    player->game = game;
    player->id = game_new_id(game);
    player->key = request->key;
    player->origin = request->origin;
    player->spectator = request->spectator;
    player_set_name(player, request->name);

    *why = check_room(game, request->spectator, request->staff);
    Player *idler = *why == REFUSAL_FULL && !request->spectator ? choose_idler(game) : NULL;
    if (*why == REFUSAL_NONE || idler)
        *why = game->mode->join(game->state, player, request->stored);
    if (*why != REFUSAL_NONE) {
        player_free(player);
        return NULL;
    }
    if (idler)
        game_dismiss(game, idler, REFUSAL_IDLE);
    game->players[game->player_count++] = player;
    return player;
}

Player *game_join(Game *game, const JoinRequest *request, Refusal *why)
{
    *why = REFUSAL_NONE;
    Player *player = find_returning(game, request);
    if (player && player_present(player))
        game->services.dismiss(game->services.context, player->peer, REFUSAL_REPLACED);
    if (!player)
        player = admit(game, request, why);
    if (!player)
        return NULL;

    player->peer = request->peer;
    player->extensions = request->extensions;
    player->welcomed = false;
    player->absent_ticks = 0;
    player->idle_ticks = 0;
    player->inputs = (InputQueue){0};
    player->input_packet_tick = game->tick - INPUT_PACKET_WAIT_MAX;
    player->throttle = (Throttle){0};
    viewer_close(&player->viewer);
    return player;
}

void game_leave(Game *game, Player *player)
{
    player->peer = NULL;
    player->inputs = (InputQueue){0};
    if (!player->viewpoint.own)
        remove_player(game, player);
}

void admission_release_absent(Game *game)
{
    for (int i = game->player_count - 1; i >= 0; i--) {
        Player *player = game->players[i];
        if (player_present(player))
            continue;
        /* A pause stops the count, so that an organiser can wait for somebody to reconnect. */
        if (!player->viewpoint.own ||
            (!player->viewpoint.scene->paused && ++player->absent_ticks > ABSENCE_TICKS_MAX))
            remove_player(game, player);
    }
}
