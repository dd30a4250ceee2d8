/* This process's copy of the shared state (see server/core/shared_state.h). Only what the store has
 * committed gets into it, so anything here may be shown, and none of it names a scrambled
 * commander.
 */
#pragma once

#include "server/core/shared_state.h"

typedef struct SystemCache SystemCache;

/* Starts as all zeros. */
typedef struct {
    Revision revision;
    uint32_t last_event_id;
    uint32_t event_turnover; /* rises whenever an event starts or ends */

    EventRow *events; /* those that are open or in their aftermath, in order of id */
    int event_count, event_capacity;
    ContributionRow *contributions; /* to those, in order of event and key */
    int contribution_count, contribution_capacity;
    Headline headlines[HEADLINES_CACHED]; /* newest first */
    int headline_count;
    SystemCache *systems[GALAXY_COUNT][GALAXY_SYSTEMS]; /* NULL where nothing has happened */
} SharedCache;

/* Takes in what the store has read, and forgets what is too old at `now_s`. */
void shared_cache_update(SharedCache *cache, const SharedUpdate *update, int64_t now_s);

void shared_cache_free(SharedCache *cache);

/* What trade there has added to the good's price. */
int shared_cache_price_percent(const SharedCache *cache, SystemId system, Good good, int64_t now_s);

/* Each of these gives NULL if there is none. The pointer lasts until the next update. */
const EventRow *shared_cache_event(const SharedCache *cache, uint32_t id);
const EventRow *shared_cache_latest_event(const SharedCache *cache, SystemId system);

/* The system's `index`th latest event that had leaders, however long ago. */
const GalaxyEvent *shared_cache_honour(const SharedCache *cache, SystemId system, int index);

int shared_cache_points(const SharedCache *cache, uint32_t event, const PublicKey *key);

/* 0 if there is no news. */
static inline int64_t shared_cache_last_headline(const SharedCache *cache)
{
    return cache->headline_count > 0 ? cache->headlines[0].id : 0;
}
