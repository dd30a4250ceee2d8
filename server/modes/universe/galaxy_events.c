#include "server/modes/universe/galaxy_events.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/galaxy/route.h"
#include "server/modes/universe/save_queue.h"
#include "server/world/privacy.h"

enum {
    CHECK_GAP_TICKS = TICKS_PER_SECOND / 5,
    NEW_EVENT_JUMPS = 2,
    /* Less than this is not counted towards the size of later events, so that a string of new
     * commanders who each do next to nothing cannot put a target out of reach. */
    REGULAR_POINTS = 3 * EVENT_POINTS_PER_UNIT,
};

/* The systems of one galaxy, and how many jumps each is from one of them. */
typedef struct {
    Galaxy galaxy;
    uint8_t number;
    int jumps[GALAXY_SYSTEMS];
} Surroundings;

static void survey(Surroundings *around, SystemId centre, int tank_tenths)
{
    around->number = centre.galaxy;
    galaxy_generate(&around->galaxy, centre.galaxy);
    route_count_jumps(around->jumps, &around->galaxy, centre.index, tank_tenths, EVENT_REACH_JUMPS);
}

static bool in_reach(const Surroundings *around, SystemId system)
{
    return system.galaxy == around->number && around->jumps[system.index] != ROUTE_UNREACHED;
}

const GalaxyEvent *galaxy_events_at(const Universe *universe, SystemId system)
{
    const EventRow *row = shared_cache_latest_event(&universe->shared, system);
    return row && universe->community_rules.events ? &row->event : NULL;
}

const GalaxyEvent *galaxy_events_running_at(const Universe *universe, SystemId system)
{
    const GalaxyEvent *event = galaxy_events_at(universe, system);
    return event && galaxy_event_is_running(event, universe_now_s(universe)) ? event : NULL;
}

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(PublicKey));
}

/* How many commanders have lately done real work on an event in reach. */
static int count_regulars(const SharedCache *cache, SystemId system)
{
    Surroundings around;
    survey(&around, system, FUEL_TENTHS_MAX);
    PublicKey *keys = allocate((size_t)cache->contribution_count + 1, sizeof *keys);
    int count = 0, distinct = 0;
    for (int i = 0; i < cache->contribution_count; i++) {
        const ContributionRow *row = &cache->contributions[i];
        const EventRow *event = shared_cache_event(cache, row->event);
        if (event && row->points >= REGULAR_POINTS && in_reach(&around, event->event.system))
            keys[count++] = row->key;
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int i = 0; i < count; i++)
        distinct += i == 0 || !public_key_equal(&keys[i], &keys[i - 1]);
    free(keys);
    return distinct;
}

uint32_t galaxy_events_start(Universe *universe, GalaxyEventKind kind, SystemId system, int pilots)
{
    const SharedCache *cache = &universe->shared;
    GalaxyEvent event = galaxy_event_new(cache->last_event_id + 1, kind, system,
                                         pilots > 0 ? pilots : count_regulars(cache, system),
                                         universe_now_s(universe));
    save_queue_share(universe,
                     (SharedChange){SHARED_START_EVENT, .with_news = universe->community_rules.news,
                                    .dropped_on_failure = true, .start = event});
    return event.id;
}

static void settle(Universe *universe, uint32_t id, bool stopped)
{
    save_queue_share(universe, (SharedChange){SHARED_SETTLE_EVENT,
                                              .with_news = universe->community_rules.news,
                                              .dropped_on_failure = true, .settle = {id, stopped}});
}

void galaxy_events_stop(Universe *universe, uint32_t id)
{
    settle(universe, id, true);
}

void galaxy_events_forfeit(const Career *career)
{
    save_queue_share(career->universe, (SharedChange){SHARED_FORFEIT, .dropped_on_failure = true,
                                                      .contribution.key = career->key});
}

void galaxy_events_settle_due(Universe *universe)
{
    int64_t now_s = universe_now_s(universe);
    for (int i = 0; i < universe->shared.event_count; i++) {
        const GalaxyEvent *event = &universe->shared.events[i].event;
        if (event->state == GALAXY_EVENT_OPEN &&
            (now_s >= event->ends_s || event->progress_points == event->target_points))
            settle(universe, event->id, false);
    }
}

/* Higher is better, and 0 will not do. Fights are kept away from the systems where new commanders
 * make their first runs, and do not break out around the pilot's ears. */
static int suitability(const Universe *universe, const Surroundings *around, uint8_t index,
                       bool combat)
{
    SystemId system = {around->number, index};
    int jumps = around->jumps[index];
    if (jumps == ROUTE_UNREACHED)
        return 0;
    const GalaxyEvent *earlier = galaxy_events_at(universe, system);
    bool by_lave =
        system.galaxy == SYSTEM_LAVE.galaxy &&
        chart_distance(around->galaxy.systems[index].place,
                       around->galaxy.systems[SYSTEM_LAVE.index].place) <= FUEL_TENTHS_MAX;
    if ((earlier && earlier->state == GALAXY_EVENT_OPEN) || (combat && (by_lave || jumps == 0)))
        return 0;
    /* An aftermath is cut short only when there is nowhere else. */
    return 1 + (jumps > 0 && jumps <= NEW_EVENT_JUMPS) + 2 * !earlier;
}

static GalaxyEventKind draw_kind(Rng *rng, const Commander *commander, bool combat)
{
    static const GalaxyEventKind peaceful[] = {GALAXY_EVENT_FAMINE, GALAXY_EVENT_PLAGUE,
                                               GALAXY_EVENT_RUSH};
    if (!combat)
        return peaceful[rng_below(rng, COUNT_OF(peaceful))];
    bool seasoned = rank_for_points(commander_points(commander)) >= RANK_AVERAGE;
    return seasoned && rng_below(rng, 3) == 0 ? GALAXY_EVENT_INCURSION : GALAXY_EVENT_SIEGE;
}

/* False if there is no place for it. */
static bool start_near(const Career *career, const Surroundings *around, bool combat)
{
    Universe *universe = career->universe;
    Rng rng = {universe->game->services.commander_store.universe_seed +
               universe->shared.last_event_id};
    int best = 0, ties = 0;
    SystemId chosen = {around->number, 0};
    for (int index = 0; index < GALAXY_SYSTEMS; index++) {
        int score = suitability(universe, around, (uint8_t)index, combat);
        if (score > best) {
            best = score;
            ties = 0;
        }
        if (score == best && rng_below(&rng, ++ties) == 0)
            chosen.index = (uint8_t)index;
    }
    GalaxyEventKind kind = draw_kind(&rng, &career->pilot.commander, combat);
    if (kind == GALAXY_EVENT_RUSH && !universe->rules.house.encounters) /* there are no rocks */
        kind = GALAXY_EVENT_FAMINE;
    if (best > 0)
        galaxy_events_start(universe, kind, chosen, 0);
    return best > 0;
}

static bool has_event(const Universe *universe, const Surroundings *around, bool combat)
{
    for (int i = 0; i < universe->shared.event_count; i++) {
        const GalaxyEvent *event = &universe->shared.events[i].event;
        if (event->state == GALAXY_EVENT_OPEN && in_reach(around, event->system) &&
            galaxy_event_spec(event->kind)->is_combat == combat)
            return true;
    }
    return false;
}

/* An event that sprang up beside a scrambled commander would give them away. */
static bool needs_check(const Career *career)
{
    const CommunityState *state = &career->community;
    const Universe *universe = career->universe;
    return career->player && (universe->rules.solo || privacy_is_public(&career->pilot)) &&
           !(state->reach_checked && state->reach_turnover == universe->shared.event_turnover &&
             system_id_equal(state->reach_system, career->committed.system));
}

/* Starts one event at most. The career is checked again once the store has answered. */
static void check_reach(Career *career)
{
    const Universe *universe = career->universe;
    Surroundings around;
    survey(&around, career->committed.system, hull_spec(career->committed.hull)->tank_tenths);
    for (int combat = 0; combat <= universe->rules.house.encounters; combat++)
        if (!has_event(universe, &around, combat) && start_near(career, &around, combat))
            return;
    for (int i = 0; i < universe->career_count; i++) { /* the answer holds for their neighbours */
        Career *other = universe->careers[i];
        if (other->committed.hull != career->committed.hull ||
            !system_id_equal(other->committed.system, career->committed.system))
            continue;
        other->community.reach_checked = true;
        other->community.reach_system = career->committed.system;
        other->community.reach_turnover = universe->shared.event_turnover;
    }
}

/* Commanders take turns, because a survey costs as much as a small tick. */
void galaxy_events_run(Universe *universe)
{
    if (universe->game->tick % CHECK_GAP_TICKS != 0 || universe->save_queue.failing)
        return;
    galaxy_events_settle_due(universe);
    for (int i = 0; universe->community_rules.events && i < universe->career_count; i++) {
        universe->next_reach_check = (universe->next_reach_check + 1) % universe->career_count;
        Career *career = universe->careers[universe->next_reach_check];
        if (needs_check(career)) {
            check_reach(career);
            return;
        }
    }
}
