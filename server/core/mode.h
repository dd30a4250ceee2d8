/* What a game mode must provide, and what the game provides to it. */
#pragma once

#include "server/core/player.h"
#include "server/spectate/spectators.h"

/* In a bigger crowd the kill feed shows a pilot only the deaths that concern them. */
enum { FULL_FEED_PILOTS_MAX = 32 };

/* `state` is whatever `create` returned. */
typedef struct {
    void *(*create)(Game *game);
    void (*destroy)(void *state);
    /* A new player, not one taking their place back. Messages must wait for `greet`. */
    Refusal (*join)(void *state, Player *player);
    /* After each login: tell them how things stand. */
    void (*greet)(void *state, Player *player);
    /* For good: the player is about to be freed. */
    void (*leave)(void *state, Player *player);
    /* A request that does not suit the mode or the moment is refused or ignored. */
    void (*request)(void *state, Player *player, const Message *message);
    /* Runs the bubbles on each player's `input`, publishes them, offers the scenes to the
     * gallery, and sets each pilot's `viewpoint`. */
    void (*tick)(void *state, Tick tick);
    /* Whether nothing would happen, with no players, if ticks stopped. */
    bool (*at_rest)(const void *state);
} Mode;

struct Game {
    const Settings *settings;
    GameServices services;
    Rng rng;
    Tick tick; /* the one being run, or the last */
    uint32_t ids;

    const Mode *mode;
    void *state;
    Player **players; /* in order of arrival */
    int player_count;
    Spectators spectating;
    uint64_t snapshots, snapshots_left_out, snapshots_thinned, bad_payloads;
};

/* For a pilot, a side or a bubble. */
static inline uint32_t game_new_id(Game *game)
{
    return ++game->ids;
}

void game_log(Game *game, const char *format, ...) PRINTF_LIKE(2);

/* Whether somebody else who is here goes by this player's name. */
bool game_name_taken(const Game *game, const Player *player);

/* Sends a player away at once, ship and all. Calls the mode's `leave`. */
void game_dismiss(Game *game, Player *player, Refusal why);
