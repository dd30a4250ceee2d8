#include "server/modes/universe/markets.h"

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/save_queue.h"

/* Until they have earned this, a pilot buys at the classic price. A crowd cannot then price a
 * beginner out of Lave. */
enum { SURCHARGE_FROM_EARNED_TENTHS = 10000 };

static void apply_event(Commander *commander, const GalaxyEvent *event, int64_t now_s)
{
    const GalaxyEventEffect *effect = galaxy_event_effect(event, now_s);
    if (!effect)
        return;
    MarketShift *shift = &commander->shift;
    int8_t *percents[] = {&shift->buy_percent[effect->good], &shift->sell_percent[effect->good]};
    for (int i = 0; i < COUNT_OF(percents); i++)
        *percents[i] = (int8_t)clamp_int(*percents[i] + effect->price_percent, SHIFT_PERCENT_MIN,
                                         SHIFT_PERCENT_MAX);
    if (event->state == GALAXY_EVENT_OPEN && galaxy_event_spec(event->kind)->is_relief) {
        commander->stock[effect->good] = 0; /* or it could be bought here and sold straight back */
        shift->relief_event = event->id;
    }
}

void markets_set_prices(Career *career)
{
    const Universe *universe = career->universe;
    Commander *commander = &career->pilot.commander;
    int64_t now_s = universe_now_s(universe);
    bool surcharged = commander_earned(commander) >= SURCHARGE_FROM_EARNED_TENTHS;
    commander->shift = (MarketShift){0};
    for (Good good = 0; universe->community_rules.markets && good < GOOD_COUNT; good++) {
        int wear = shared_cache_price_percent(&universe->shared, commander->station, good, now_s);
        commander->shift.buy_percent[good] = (int8_t)(surcharged ? max_int(wear, 0) : 0);
        commander->shift.sell_percent[good] = (int8_t)min_int(wear, 0);
    }
    const GalaxyEvent *event = galaxy_events_at(universe, commander->station);
    if (event)
        apply_event(commander, event, now_s);
}

/* The part of a deal that was done with earned money, from 0 to 1. It depends only on earnings
 * before and after, so no way of splitting or reversing deals leaves any pressure behind. */
static double earned_share(const Commander *before, const Commander *after)
{
    int64_t whole = after->earnings.net_tenths - before->earnings.net_tenths;
    int64_t earned = commander_earned(after) - commander_earned(before);
    return whole == 0 ? 0 : (double)earned / (double)whole;
}

static void record_relief(Career *career, const Commander *before)
{
    const Commander *after = &career->pilot.commander;
    const GalaxyEvent *event = galaxy_events_running_at(career->universe, after->station);
    if (!event || event->id != after->shift.relief_event)
        return;
    Good good = galaxy_event_spec(event->kind)->effects[GALAXY_EVENT_OPEN].good;
    int points = (before->cargo[good] - after->cargo[good]) * EVENT_POINTS_PER_UNIT;
    if (points > 0)
        save_queue_share(career->universe,
                         (SharedChange){SHARED_CONTRIBUTION, .dropped_on_failure = true,
                                        .contribution = {event->id, career->key, points}});
}

void markets_record_deal(Career *career, const Commander *before)
{
    const Commander *after = &career->pilot.commander;
    double share = career->universe->community_rules.markets ? earned_share(before, after) : 0;
    for (Good good = 0; share > 0 && good < GOOD_COUNT; good++) {
        int bought = after->cargo[good] - before->cargo[good];
        if (bought != 0)
            save_queue_share(career->universe,
                             (SharedChange){SHARED_TRADE, .dropped_on_failure = true,
                                            .trade = {after->station, good, {bought * share}}});
    }
    record_relief(career, before);
}
