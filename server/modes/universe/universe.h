/* The universe: eight galaxies in which many pilots each live a career, and meet in whatever system
 * they share. Its state is in career.h. */
#pragma once

#include "server/modes/universe/scenario.h"
#include "server/modes/universe/shared_cache.h"

extern const Mode universe_mode;

/* For a new game of universe_mode, before anybody joins. */
void universe_set_scenario(Game *game, const UniverseScenario *scenario);

typedef enum { EVICTION_DONE, EVICTION_PENDING, EVICTION_FAILED } Eviction;

/* Removes these keys' pilots and their ships. Call it after each tick until it is done, when the
 * store has the only copy of their commanders, and knows of any commander who is called `name`. It
 * fails, and removes nobody more, while saving is failing. */
Eviction universe_evict(Game *game, const PublicKey *keys, int count, const char *name);

/* The news, events and markets as last committed, to be read only. NULL if it is no universe. */
const SharedCache *universe_shared(const Game *game);
