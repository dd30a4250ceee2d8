/* Blocking calls on a real store, for setting up a test and for seeing what was saved. Any failure
 * fails the test. */
#pragma once

#include "server/core/game.h"
#include "server/store/store.h"

Store *test_store_open(const char *folder);

void test_store_put(Store *store, const CommanderRecord *records, int count);

/* The record exactly as it is stored. */
CommanderRecord test_store_get(Store *store, const PublicKey *key);

/* Saves a rated duel, which the first pilot won. It keeps the `rating_after` that each is given. */
void test_store_add_duel(Store *store, PlayerResult pilots[TEAM_COUNT]);

/* An `on_done` for a request whose caller waits for it with a poll. */
void ignore_answer(StoreRequest *request);

/* Both halves of a login, waiting for the store in between. */
Player *game_join_now(Game *game, JoinRequest request, Refusal *why);
