/* The inside of a Game: the hooks through which the core calls the folders above it, and the
 * functions that they may call back. server/modes/modes.c puts the parts together. */
#pragma once

#include "server/core/player.h"

/* With more pilots than this, the kill feed shows only the deaths that concern its reader. */
enum { FULL_FEED_PILOTS_MAX = 32 };

/* The universe or a match. `state` is whatever `create` returned. */
typedef struct {
    void *(*create)(Game *game);
    void (*destroy)(void *state);
    /* Called for a new player, but not for one who reconnects. Send nothing before `greet`. */
    Refusal (*join)(void *state, Player *player, const LoginLookup *stored);
    /* Called after every login, to send the player the current state. */
    void (*greet)(void *state, Player *player);
    /* The player has gone for good, and is about to be freed. */
    void (*leave)(void *state, Player *player);
    /* A request that does not suit the mode or the moment is refused or ignored. */
    void (*request)(void *state, Player *player, const Message *message);
    /* Runs the bubbles on each player's `input`, publishes their scenes, passes those to
     * spectators_add_scene, and sets each pilot's `viewpoint`. */
    void (*tick)(void *state, Tick tick);
    /* Whether ticks could stop without changing anything. Asked only when there are no players. */
    bool (*at_rest)(const void *state);
} Mode;

/* Implemented by server/spectate, and the same in every mode. */
typedef struct {
    struct Spectators *(*create)(void);
    void (*destroy)(struct Spectators *spectators);
    /* After every login, before the mode's `greet`. */
    void (*greet)(Player *player);
    /* After the mode's `leave`. */
    void (*leave)(Player *player);
    /* Returns false for a request that is not about spectating, which then goes to the mode. */
    bool (*request)(Player *player, const Message *message);
    /* After the mode's `tick`. */
    void (*tick)(Game *game);
    size_t (*buffered_bytes)(const struct Spectators *spectators);
} SpectatorHooks;

struct Game {
    const Settings *settings;
    GameServices services;
    GameObserver observer;
    Rng rng;
    Tick tick; /* the one being run, or the last */
    uint32_t last_id;
    uint64_t lookups_started, lookups_finished; /* of logins; they finish in order */

    ServerMode server_mode; /* the one in play: a match may leave the one that it started in */
    const Mode *mode;
    void *state;
    const SpectatorHooks *spectator_hooks;
    struct Spectators *spectators;
    Player **players; /* in order of arrival */
    int player_count;
    uint64_t snapshots, snapshots_left_out, snapshots_thinned, bad_payloads;
};

Game *game_create_with(const Mode *mode, const SpectatorHooks *spectator_hooks,
                       const Settings *settings, GameServices services, uint64_t seed,
                       Tick first_tick);

/* For a pilot, a side or a bubble. */
static inline uint32_t game_new_id(Game *game)
{
    return ++game->last_id;
}

/* The game's clock, for rate limits. */
static inline double game_time_s(const Game *game)
{
    return (double)game->tick / TICKS_PER_SECOND;
}

void game_log(Game *game, const char *format, ...) PRINTF_LIKE(2);

/* Tells the world outside, once the spectators' delay has passed. `name` may be empty. The caller
 * has checked that all of it is public. */
void game_publish(Game *game, FeedKind kind, const char *name, const char *text);

/* Without the greeting. It is sent again when the mode that clients are shown changes. */
Message game_welcome_message(const Game *game, const Player *player);

/* Whether a player with another key has this player's name. */
bool game_name_taken(const Game *game, const Player *player);

/* Removes a player and their ship at once. Calls the mode's `leave`. */
void game_dismiss(Game *game, Player *player, Refusal why);
