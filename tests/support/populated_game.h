/* A real store filled with as many commanders and results as an old server has, for the benchmarks.
 *
 * The first commanders have the keys that `witchspace-load --regulars` uses. Any failure here ends
 * the program with a message. */
#pragma once

#include "server/core/mode.h"
#include "server/store/store.h"

/* The commanders are in flight, spread over `systems` systems, or docked at Lave if that is 0. If
 * there is one system, it is an Anarchy; if there are more, each commander has a job in theirs.
 * Each commander has a duel rating, and one duel is recorded for every hundred. */
void populate_store(const char *folder, int commanders, int systems);

/* A game on such a store, with no network. It must not be moved once it is open. */
typedef struct {
    Settings settings;
    Store *store;
    Game *game;
    /* Optional: is given each message to a player who joined with a `peer`. */
    void (*on_message)(void *peer, const Message *message);
} PopulatedGame;

void populated_game_open(PopulatedGame *populated, const char *folder);
void populated_game_close(PopulatedGame *populated);

/* A number that is not in the store joins as a new commander. `peer` may be NULL. */
Player *populated_game_join(PopulatedGame *populated, int number, bool spectator, void *peer);

void populated_game_request(Player *player, const Message *request);
