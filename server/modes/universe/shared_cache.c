#include "server/modes/universe/shared_cache.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"

struct SystemCache {
    MarketPressure pressures[GOOD_COUNT];
    GalaxyEvent honours[HONOURS_MAX]; /* newest first; spare ones have the id 0 */
};

typedef int Compare(const void *a, const void *b);

static int compare_events(const void *a, const void *b)
{
    uint32_t first = ((const EventRow *)a)->event.id, second = ((const EventRow *)b)->event.id;
    return (first > second) - (first < second);
}

static int compare_contributions(const void *a, const void *b)
{
    const ContributionRow *first = a, *second = b;
    if (first->event != second->event)
        return first->event > second->event ? 1 : -1;
    return memcmp(first->key.bytes, second->key.bytes, sizeof first->key.bytes);
}

static void *search(const void *wanted, const void *rows, int count, size_t size, Compare *compare)
{
    return count > 0 ? bsearch(wanted, rows, (size_t)count, size, compare) : NULL;
}

/* Replaces the equal row of a sorted array, or adds one. Returns the array, which may have moved.
 */
static void *put_sorted(void *rows, int *count, int *capacity, const void *row, size_t size,
                        Compare *compare)
{
    char *place = search(row, rows, *count, size, compare);
    if (!place) {
        rows = array_reserve(rows, *count, capacity, size);
        place = (char *)rows + (size_t)(*count)++ * size;
        for (; place > (char *)rows && compare(place - size, row) > 0; place -= size)
            memcpy(place, place - size, size);
    }
    memcpy(place, row, size);
    return rows;
}

static SystemCache *system_to_change(SharedCache *cache, SystemId id)
{
    SystemCache **system = &cache->systems[id.galaxy][id.index];
    if (!*system)
        *system = allocate(1, sizeof **system);
    return *system;
}

static void add_honour(GalaxyEvent honours[HONOURS_MAX], const GalaxyEvent *event)
{
    int place = 0;
    while (place < HONOURS_MAX && honours[place].id > event->id)
        place++;
    if (place == HONOURS_MAX || honours[place].id == event->id)
        return;
    memmove(&honours[place + 1], &honours[place], (HONOURS_MAX - 1 - place) * sizeof *honours);
    honours[place] = *event;
}

static bool is_current(const GalaxyEvent *event, int64_t now_s)
{
    return event->state == GALAXY_EVENT_OPEN || now_s < event->ends_s + EVENT_AFTERMATH_S;
}

/* A row that was edited by hand can hold values that no message could carry. */
static void take_event(SharedCache *cache, EventRow row)
{
    GalaxyEvent *event = &row.event;
    if (event->id > cache->last_event_id)
        cache->last_event_id = event->id;
    if (!galaxy_event_valid(event))
        return;
    for (int i = 0; i < EVENT_LEADERS_MAX; i++)
        text_make_plain(event->leaders[i], event->leaders[i], NAME_SIZE);
    const EventRow *known = shared_cache_event(cache, event->id);
    cache->event_turnover += !known || known->event.state != event->state;
    if (*event->leaders[0])
        add_honour(system_to_change(cache, event->system)->honours, event);
    cache->events = put_sorted(cache->events, &cache->event_count, &cache->event_capacity, &row,
                               sizeof row, compare_events);
}

static void take_headline(SharedCache *cache, const Headline *headline)
{
    if (headline->id <= shared_cache_last_headline(cache) || headline->kind >= HEADLINE_KINDS ||
        headline->system.galaxy >= GALAXY_COUNT || headline->time_s < 0 ||
        headline->time_s > TIME_S_MAX)
        return;
    cache->headline_count = min_int(cache->headline_count + 1, HEADLINES_CACHED);
    memmove(cache->headlines + 1, cache->headlines, (cache->headline_count - 1) * sizeof *headline);
    cache->headlines[0] = *headline;
    text_make_plain(headline->text, cache->headlines[0].text, HEADLINE_SIZE);
}

static void forget_old_events(SharedCache *cache, int64_t now_s)
{
    int kept = 0;
    for (int i = 0; i < cache->event_count; i++)
        if (is_current(&cache->events[i].event, now_s))
            cache->events[kept++] = cache->events[i];
    if (kept == cache->event_count)
        return;
    cache->event_count = kept;
    kept = 0;
    for (int i = 0; i < cache->contribution_count; i++)
        if (shared_cache_event(cache, cache->contributions[i].event))
            cache->contributions[kept++] = cache->contributions[i];
    cache->contribution_count = kept;
}

void shared_cache_update(SharedCache *cache, const SharedUpdate *update, int64_t now_s)
{
    cache->revision = update->revision;
    for (int i = 0; i < update->market_count; i++) {
        const MarketRow *row = &update->markets[i];
        if (row->system.galaxy < GALAXY_COUNT && row->good < GOOD_COUNT)
            system_to_change(cache, row->system)->pressures[row->good] = row->pressure;
    }
    for (int i = 0; i < update->event_count; i++)
        take_event(cache, update->events[i]);
    for (int i = 0; i < update->contribution_count; i++)
        cache->contributions = put_sorted(cache->contributions, &cache->contribution_count,
                                          &cache->contribution_capacity, &update->contributions[i],
                                          sizeof(ContributionRow), compare_contributions);
    for (int i = update->headline_count - 1; i >= 0; i--)
        take_headline(cache, &update->headlines[i]);
    forget_old_events(cache, now_s);
}

void shared_cache_free(SharedCache *cache)
{
    for (int galaxy = 0; galaxy < GALAXY_COUNT; galaxy++)
        for (int index = 0; index < GALAXY_SYSTEMS; index++)
            free(cache->systems[galaxy][index]);
    free(cache->events);
    free(cache->contributions);
}

int shared_cache_price_percent(const SharedCache *cache, SystemId system, Good good, int64_t now_s)
{
    const SystemCache *known = cache->systems[system.galaxy][system.index];
    return known ? market_pressure_percent(known->pressures[good], now_s) : 0;
}

const EventRow *shared_cache_event(const SharedCache *cache, uint32_t id)
{
    return search(&(EventRow){.event.id = id}, cache->events, cache->event_count, sizeof(EventRow),
                  compare_events);
}

const EventRow *shared_cache_latest_event(const SharedCache *cache, SystemId system)
{
    for (int i = cache->event_count - 1; i >= 0; i--)
        if (system_id_equal(cache->events[i].event.system, system))
            return &cache->events[i];
    return NULL;
}

const GalaxyEvent *shared_cache_honour(const SharedCache *cache, SystemId system, int index)
{
    const SystemCache *known = cache->systems[system.galaxy][system.index];
    return known && index < HONOURS_MAX && known->honours[index].id ? &known->honours[index] : NULL;
}

int shared_cache_points(const SharedCache *cache, uint32_t event, const PublicKey *key)
{
    const ContributionRow *row =
        search(&(ContributionRow){.event = event, .key = *key}, cache->contributions,
               cache->contribution_count, sizeof *row, compare_contributions);
    return row ? max_int(row->points, 0) : 0;
}
