#include "server/core/admission.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum { ABSENCE_TICKS_MAX = 30 * TICKS_PER_SECOND };

static void free_player(Player *player)
{
    spectators_set_watching(player, false);
    viewer_free(&player->viewer);
    free(player);
}

static void release(Game *game, Player *player)
{
    game->mode->leave(game->state, player);
    int kept = 0;
    for (int i = 0; i < game->player_count; i++)
        if (game->players[i] != player)
            game->players[kept++] = game->players[i];
    game->player_count = kept;
    free_player(player);
}

void game_dismiss(Game *game, Player *player, Refusal why)
{
    if (player_present(player))
        game->services.dismiss(game->services.context, player->peer, why);
    player->peer = NULL;
    release(game, player);
}

/* One key may both fly and watch, as when somebody opens a second window. */
static Player *find_returning(const Game *game, const JoinRequest *join_request)
{
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        if (player->spectator == join_request->spectator &&
            public_key_equal(&player->key, &join_request->key))
            return player;
    }
    return NULL;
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

/* Somebody who is here comes before somebody who has gone. */
static Refusal make_room(Game *game, bool spectator)
{
    const ServerSettings *settings = &game->settings->server;
    int limit = spectator ? settings->max_spectators : settings->max_pilots;
    int count = 0;
    Player *longest_absent = NULL;
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        if (player->spectator != spectator)
            continue;
        count++;
        if (!player_present(player) &&
            (!longest_absent || player->absent_ticks > longest_absent->absent_ticks))
            longest_absent = player;
    }
    if (count < limit)
        return REFUSAL_NONE;
    if (!longest_absent)
        return spectator && limit == 0 ? REFUSAL_NO_SPECTATORS : REFUSAL_FULL;
    release(game, longest_absent);
    return REFUSAL_NONE;
}

/* The docked pilot who would give way to a newcomer, or NULL. */
static Player *longest_idle(const Game *game)
{
    Tick least = (Tick)game->settings->universe.idle_seconds * TICKS_PER_SECOND;
    Player *longest = NULL;
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        if (player->idle_ticks > (longest ? longest->idle_ticks : least))
            longest = player;
    }
    return longest;
}

static Player *admit(Game *game, const JoinRequest *join_request, Refusal *why)
{
    Player *player = allocate(1, sizeof *player);
    player->game = game;
    player->id = game_new_id(game);
    player->key = join_request->key;
    player->origin = join_request->origin;
    player->spectator = join_request->spectator;
    player_set_name(player, join_request->name);

    *why = make_room(game, join_request->spectator);
    Player *idler = *why == REFUSAL_FULL && !join_request->spectator ? longest_idle(game) : NULL;
    if (*why == REFUSAL_NONE || idler)
        *why = game->mode->join(game->state, player);
    if (*why != REFUSAL_NONE) {
        free_player(player);
        return NULL;
    }
    if (idler)
        game_dismiss(game, idler, REFUSAL_IDLE);
    game->players[game->player_count++] = player;
    return player;
}

Player *game_join(Game *game, const JoinRequest *join_request, Refusal *why)
{
    *why = REFUSAL_NONE;
    Player *player = find_returning(game, join_request);
    if (player && player_present(player))
        game->services.dismiss(game->services.context, player->peer, REFUSAL_REPLACED);
    if (!player)
        player = admit(game, join_request, why);
    if (!player)
        return NULL;

    player->peer = join_request->peer;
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
        release(game, player);
}

void admission_release_absent(Game *game)
{
    for (int i = game->player_count - 1; i >= 0; i--) {
        Player *player = game->players[i];
        if (player_present(player))
            continue;
        /* A pause stops this clock too, so that an organiser can wait for somebody. */
        if (!player->viewpoint.own ||
            (!player->viewpoint.scene->paused && ++player->absent_ticks > ABSENCE_TICKS_MAX))
            release(game, player);
    }
}
