/* The vault is the game's Archive, kept in the store. */
#pragma once

#include "server/store/store.h"

/* `seed` is used only if the store holds no universe yet. The archive lasts as long as the store.
 */
bool sql_commander_store_open(CommanderStore *commander_store, Store *store, uint64_t seed,
                              Error *error);
