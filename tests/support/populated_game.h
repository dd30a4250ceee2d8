/* A long-lived server's worth of commanders and results in a real store, for the benchmarks.
 *
 * The first commanders are the load program's regulars, so `witchspace-load --regulars` logs in as
 * them. Any failure here ends the program with a message. */
#pragma once

#include "server/core/mode.h"
#include "server/store/store.h"

/* They are in flight, dealt out over so many systems, or docked at Lave if that is 0. A lone
 * system is an Anarchy. Each has a duel rating, and a duel is recorded for every hundred. */
void populate_store(const char *folder, int commanders, int systems);

/* A game on such a store, with no network. It must not be moved once it is open. */
typedef struct {
    Settings settings;
    Store *store;
    Game *game;
    /* Optional: is given each message to a player who joined with a `peer`. */
    void (*hear)(void *peer, const Message *message);
} PopulatedGame;

void populated_game_open(PopulatedGame *populated, const char *folder);
void populated_game_close(PopulatedGame *populated);

/* A number that the store lacks is a newcomer. `peer` may be NULL. */
Player *populated_game_join(PopulatedGame *populated, int number, bool spectator, void *peer);

void populated_game_request(Player *player, const Message *request);
