#include "server/modes/universe/bulletin.h"

#include "common/base/util.h"
#include "server/modes/universe/save_queue.h"

enum {
    LOCAL_GAP_TICKS = TICKS_PER_SECOND / 2,
    /* Everybody can change an event that everybody sees, so in a crowd the bulletins come less
     * often. The event in a pilot's own system is not held back. */
    PILOTS_PER_SECOND_OF_GAP = 50,
    HEADLINES_AT_ONCE = 40,
};

static bool is_listening(const Career *career)
{
    return career->player && player_listening(career->player) &&
           player_has_extension(career->player, EXTENSION_EVENTS);
}

static void send_event(const Career *career, const GalaxyEvent *event)
{
    int points = shared_cache_points(&career->universe->shared, event->id, &career->key);
    career_send(career, &(Message){MSG_GALAXY_EVENT, .galaxy_event = {*event, points}});
}

static void send_events(Career *career)
{
    const SharedCache *cache = &career->universe->shared;
    CommunityState *state = &career->community;
    uint8_t galaxy = career->committed.system.galaxy;
    if (state->galaxy_sent != galaxy)
        state->events_sent = 0;
    for (int i = 0; state->events_sent < cache->revision && i < cache->event_count; i++) {
        const EventRow *row = &cache->events[i];
        if (row->revision > state->events_sent && row->event.system.galaxy == galaxy)
            send_event(career, &row->event);
    }
    state->galaxy_sent = galaxy;
    state->events_sent = state->local_event_sent = cache->revision;
}

static void send_local_event(Career *career)
{
    const SharedCache *cache = &career->universe->shared;
    if (career->community.local_event_sent == cache->revision)
        return;
    const EventRow *row = shared_cache_latest_event(cache, career->committed.system);
    if (row && row->revision > career->community.local_event_sent)
        send_event(career, &row->event);
    career->community.local_event_sent = cache->revision;
}

static void send_headlines(Career *career)
{
    const SharedCache *cache = &career->universe->shared;
    int64_t *sent = &career->community.headline_sent;
    for (int i = min_int(cache->headline_count, HEADLINES_AT_ONCE) - 1;
         i >= 0 && *sent < shared_cache_last_headline(cache); i--) {
        if (cache->headlines[i].id > *sent) {
            career_send(career, &(Message){MSG_HEADLINE, .headline = cache->headlines[i]});
            *sent = cache->headlines[i].id;
        }
    }
}

static void send_all(Career *career)
{
    if (career->universe->community_rules.events)
        send_events(career);
    if (career->universe->community_rules.news)
        send_headlines(career);
}

int64_t bulletin_news_read(const Career *career)
{
    const CommunityState *state = &career->community;
    return state->headline_sent > state->news_read ? state->headline_sent : state->news_read;
}

void bulletin_greet(Career *career)
{
    const Universe *universe = career->universe;
    CommunityState *state = &career->community;
    if (!is_listening(career))
        return;
    career_send(career, &(Message){MSG_COMMUNITY, .community = {universe->community_rules,
                                                                universe_now_s(universe),
                                                                bulletin_news_read(career)}});
    state->events_sent = state->headline_sent = 0;
    send_all(career);
}

void bulletin_run(Career *career)
{
    const Universe *universe = career->universe;
    Tick phase = universe->game->tick + career->pilot.id;
    Tick gap = (Tick)(1 + universe->career_count / PILOTS_PER_SECOND_OF_GAP) * TICKS_PER_SECOND;
    if (phase % LOCAL_GAP_TICKS != 0 || !is_listening(career))
        return;
    if (phase % gap == 0)
        send_all(career);
    else if (universe->community_rules.events)
        send_local_event(career);
}

void bulletin_send_honours(const Career *career, SystemId system)
{
    const GalaxyEvent *honour = NULL;
    for (int i = 0; (honour = shared_cache_honour(&career->universe->shared, system, i)); i++)
        send_event(career, honour);
}

void bulletin_leave(Career *career)
{
    career->urgent |= bulletin_news_read(career) != career->community.news_read;
}
