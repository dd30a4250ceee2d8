/* The CommanderStore of a real server. */
#pragma once

#include "server/core/commander_store.h"
#include "server/store/store.h"

/* `seed` is used only if the store holds no universe yet. The result lasts as long as the store. */
bool sql_commander_store_open(CommanderStore *commanders, Store *store, uint64_t seed,
                              Error *error);

/* A DatabaseWork that replaces a uint64_t by the universe's seed, or stores it if there is none. */
bool sql_commander_store_seed(Database *database, void *seed, Error *error);

/* For a node, which puts its leases around them. The first two are the DatabaseWork of a
 * LoginLookup and of a SaveBatch. */
bool sql_commander_store_look_up(Database *database, void *request, Error *error);
bool sql_commander_store_save(Database *database, void *request, Error *error);
void sql_commander_store_read_leaderboard(void *store, LeaderboardQuery *query);
