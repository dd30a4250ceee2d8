/* The vault is the game's Archive, kept in the store. */
#pragma once

#include "server/store/store.h"

/* `seed` is used only if the store holds no universe yet. The archive lasts as long as the store.
 */
bool vault_open(Archive *archive, Store *store, uint64_t seed, Problem *problem);
