/* The universe: eight galaxies in which many pilots each live a career, and meet in whatever system
 * they share. Its state is in career.h. */
#pragma once

#include "server/modes/universe/scenario.h"
#include "server/modes/universe/shared_cache.h"

extern const Mode universe_mode;

/* For a new game of universe_mode, before anybody joins. */
void universe_set_scenario(Game *game, const UniverseScenario *scenario);

/* Removes this key's pilot and their ship, and waits until everybody has been saved. The store then
 * has the only copy of their commander. Returns false if saving failed. */
bool universe_evict(Game *game, const PublicKey *key);

/* The news, events and markets as last committed, to be read only. NULL if it is no universe. */
const SharedCache *universe_shared(const Game *game);
