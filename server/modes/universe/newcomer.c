#include "server/modes/universe/newcomer.h"

#include <string.h>

#include "server/modes/universe/markets.h"
#include "server/modes/universe/wing_news.h"
#include "server/modes/universe/wing_roster.h"

/* With nothing earned and nothing aboard, the free passage carries nothing of value. */
static bool is_newcomer(const Commander *commander)
{
    static const uint8_t EMPTY_HOLD[GOOD_COUNT] = {0};
    return commander->docked && system_id_equal(commander->system, SYSTEM_LAVE) &&
           commander->earnings.net_tenths == 0 && commander->kill_points_256ths == 0 &&
           commander->contract.value_tenths == 0 && commander->work.job.id == 0 &&
           memcmp(commander->cargo, EMPTY_HOLD, sizeof EMPTY_HOLD) == 0;
}

const char *newcomer_sponsor(const Career *career, SystemId *station)
{
    const Wing *wing = career->wing.wing;
    if (!wing || !career->universe->community_rules.friends ||
        !is_newcomer(&career->pilot.commander))
        return NULL;
    WingSeat seats[WING_SIZE_MAX];
    for (int i = 0, count = wing_list_seats(wing, seats); i < count; i++) {
        *station = seats[i].career ? seats[i].career->committed.station
                                   : seats[i].remote->presence.station;
        if (!system_id_equal(*station, SYSTEM_LAVE))
            return seats[i].row->name;
    }
    return NULL;
}

void newcomer_start_beside(Career *career)
{
    SystemId station;
    const char *sponsor = newcomer_sponsor(career, &station);
    if (!sponsor) {
        friend_send_news(career, FRIEND_NOT_NEWCOMER, "");
    } else if (career->pending_change.open || career->universe->save_queue.failing) {
        wing_send_news(career, WING_BUSY, NULL);
    } else {
        Commander *commander = &career->pilot.commander;
        commander->system = station;
        commander_set_station(commander, universe_market(career->universe, commander->system));
        markets_set_prices(career);
        Message news = friend_news_of(FRIEND_STARTED_BESIDE, sponsor);
        career_send_after_commit(career, &news);
    }
}
