#include "server/modes/universe/rescue.h"

#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/equipment.h"
#include "server/core/chat.h"
#include "server/modes/universe/travel.h"
#include "server/modes/universe/wing.h"
#include "server/modes/universe/wing_news.h"
#include "server/world/jump.h"
#include "server/world/law.h"

enum {
    CALL_TICKS = 20 * 60 * TICKS_PER_SECOND,
    CALLS_HEARD_MAX = 16, /* in the whole universe at once */
    HEARING_TENTHS = 210, /* three full tanks */
    LIGHT_YEAR_TENTHS = 10,
};

/* The system that the least fuel reaches. From witchspace that may be the one that was left. */
static uint8_t nearest_other_system(const Commander *commander)
{
    Galaxy galaxy;
    galaxy_generate(&galaxy, commander->system.galaxy);
    ChartPoint here = commander_chart_place(commander);
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < COUNT_OF(galaxy.systems); i++) {
        int distance = chart_distance(here, galaxy.systems[i].place);
        if (distance < least && (i != commander->system.index || commander->in_witchspace)) {
            nearest = i;
            least = distance;
        }
    }
    return (uint8_t)nearest;
}

static bool is_calling(const Career *career)
{
    return career->wing.call.ends > career->universe->game->tick && career->player &&
           career_live_ship(career) &&
           voyage_jump_range(&career->pilot.commander, career->wing.call.nearest_system) ==
               JUMP_OUT_OF_RANGE;
}

void rescue_call(Career *caller)
{
    if (!chat_rate_limit(caller->player))
        return;
    caller->wing.call = (FuelCall){caller->universe->game->tick + CALL_TICKS,
                                   nearest_other_system(&caller->pilot.commander)};
    friend_send_news(caller, is_calling(caller) ? FRIEND_CALL_SENT : FRIEND_NOT_STRANDED, "");
}

void rescue_answer(Career *rescuer)
{
    Career *caller = career_find(rescuer->universe, rescuer->wing.call_heard);
    const Commander *own = &rescuer->pilot.commander;
    if (!caller || !is_calling(caller) || !career_live_ship(rescuer) ||
        !system_id_equal(own->system, caller->pilot.commander.system) ||
        (own->in_witchspace && caller->region != rescuer->region)) {
        friend_send_news(rescuer, FRIEND_NOT_IN_SYSTEM, "");
        return;
    }
    if (caller->region == rescuer->region) {
        if (!jump_alongside(&rescuer->pilot, career_live_ship(caller)))
            return;
    } else if (travel_start_hyperspace(rescuer, nearest_other_system(own))) {
        rescuer->follows = caller->pilot.id; /* which makes the jump fail just as theirs did */
    } else {
        return;
    }
    friend_send_news(caller, FRIEND_CALL_ANSWERED, chat_name_for(rescuer->player, caller->player));
}

static bool alongside(const Career *a, const Career *b)
{
    const Object *one = career_live_ship(a), *other = career_live_ship(b);
    return one && other && a->region == b->region && object_near(one, other, SCANNER_RANGE);
}

static int64_t reward_for(const Commander *caller, int fuel_tenths)
{
    int64_t wanted = (int64_t)fuel_tenths * RESCUE_TENTHS_PER_FUEL_TENTH;
    int64_t giveable = commander_giveable(caller);
    return wanted < giveable ? wanted : giveable;
}

static void send_fuel_news(Career *career, WingNews news, const Career *about, int tenths)
{
    Message message = wing_news_for(career, news, about);
    message.wing_news.fuel_tenths = (uint8_t)tenths;
    career_send_after_commit(career, &message);
}

static void send_reward_news(Career *career, FriendNews news, const Career *about, int64_t tenths)
{
    Message message = friend_news_of(news, chat_name_for(about->player, career->player));
    message.friend_news.tenths = (uint32_t)tenths;
    career_send_after_commit(career, &message);
}

static void pay_reward(Career *caller, Career *rescuer, int fuel_tenths)
{
    int64_t tenths = reward_for(&caller->pilot.commander, fuel_tenths);
    if (tenths == 0 || !commander_give(&caller->pilot.commander, tenths))
        return;
    commander_add_cash(&rescuer->pilot.commander, tenths);
    send_reward_news(caller, FRIEND_REWARD_PAID, rescuer, tenths);
    send_reward_news(rescuer, FRIEND_REWARD_RECEIVED, caller, tenths);
}

/* Both commanders change in one tick, and so are saved in one commit. */
void rescue_pass_fuel(Career *giver, Career *taker, int asked_tenths)
{
    bool rescue = taker && is_calling(taker);
    if (!taker || !(rescue || wingmates(giver, taker)) || !alongside(giver, taker)) {
        wing_send_news(giver, WING_TOO_FAR, NULL);
        return;
    }
    /* Rolling back a pending change would restore one tank and not the other. */
    if (giver->pending_change.open || taker->pending_change.open ||
        giver->universe->save_queue.failing) {
        wing_send_news(giver, WING_BUSY, NULL);
        return;
    }
    Commander *from = &giver->pilot.commander, *to = &taker->pilot.commander;
    int room = hull_spec(to->hull)->tank_tenths - to->fuel_tenths;
    int tenths = min_int(min_int(asked_tenths, from->fuel_tenths), room);
    if (tenths <= 0) {
        wing_send_news(giver, room > 0 ? WING_NO_FUEL : WING_TANK_FULL, taker);
        return;
    }
    /* A novice's fuel is charged for. Otherwise starting over again and again would give unlimited
     * free fuel. */
    bool billed = law_is_novice(giver->pilot.bubble, &giver->pilot);
    if (billed && to->cash_tenths < (int64_t)tenths * FUEL_PRICE_TENTHS)
        tenths = (int)(to->cash_tenths / FUEL_PRICE_TENTHS);
    if (tenths == 0) {
        wing_send_news(giver, WING_CANNOT_PAY, taker);
        return;
    }
    commander_earn(to, billed ? -tenths * FUEL_PRICE_TENTHS : 0);
    from->fuel_tenths = (uint8_t)(from->fuel_tenths - tenths);
    to->fuel_tenths = (uint8_t)(to->fuel_tenths + tenths);
    send_fuel_news(giver, WING_FUEL_GIVEN, taker, tenths);
    send_fuel_news(taker, billed ? WING_FUEL_BILLED : WING_FUEL_RECEIVED, giver, tenths);
    if (rescue)
        pay_reward(taker, giver, tenths);
}

void rescue_describe_call(const Career *career, Presence *presence)
{
    presence->calls_for_fuel = is_calling(career);
    if (presence->calls_for_fuel)
        presence->reward_tenths = (uint32_t)reward_for(&career->pilot.commander, LIGHT_YEAR_TENTHS);
}

typedef struct {
    Presence pilot;
    PilotId id;
    const Career *career; /* NULL if they are on another node */
} Caller;

/* The nearest of the callers that `listener` can hear, or NULL. */
static const Caller *nearest_call(const Career *listener, const Caller *callers, int count)
{
    const Commander *own = &listener->pilot.commander;
    const Caller *nearest = NULL;
    int least = HEARING_TENTHS + 1;
    for (const Caller *caller = callers; caller < callers + count; caller++) {
        SystemId theirs = caller->pilot.system;
        if (caller->career == listener || theirs.galaxy != own->system.galaxy ||
            !remote_known_to(&caller->pilot, wing_id(listener)))
            continue;
        int distance = chart_distance(system_at(own->system).place, system_at(theirs).place);
        if (distance < least) {
            nearest = caller;
            least = distance;
        }
    }
    return nearest;
}

static void report_call(Career *listener, const Caller *caller)
{
    Message message = {MSG_DISTRESS, .distress = {.open = caller != NULL}};
    if (caller) {
        MsgDistress *call = &message.distress;
        memcpy(call->name, caller->pilot.name, NAME_SIZE);
        call->system = caller->pilot.system;
        call->witchspace = caller->pilot.in_witchspace;
        call->reward_tenths = caller->pilot.reward_tenths;
        call->alongside = caller->career && alongside(listener, caller->career);
    }
    listener->wing.call_heard = caller ? caller->id : NO_PILOT;
    career_send_if_changed(listener, &message, &listener->wing.call_digest);
}

/* Returns how many there are. */
static int gather_callers(Universe *universe, Caller callers[CALLS_HEARD_MAX])
{
    int count = 0;
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!is_calling(career)) {
            career->wing.call.ends = 0;
        } else if (count < CALLS_HEARD_MAX) {
            callers[count] =
                (Caller){presence_of(&career->key, &career->pilot.commander, wing_id(career)),
                         career->pilot.id, career};
            rescue_describe_call(career, &callers[count++].pilot);
        }
    }
    const OtherNodes *others = universe->game->services.others;
    for (int i = 0; i < remote_count(others) && count < CALLS_HEARD_MAX; i++)
        if (others->pilots[i].presence.calls_for_fuel)
            callers[count++] = (Caller){others->pilots[i].presence, others->pilots[i].id, NULL};
    return count;
}

void rescue_run(Universe *universe)
{
    if (universe->game->tick % TICKS_PER_SECOND != 0)
        return;
    Caller callers[CALLS_HEARD_MAX];
    int count = gather_callers(universe, callers);
    for (int i = 0; i < universe->career_count; i++) {
        Career *listener = universe->careers[i];
        const Caller *caller = listener->player ? nearest_call(listener, callers, count) : NULL;
        if (caller || listener->wing.call_heard != NO_PILOT)
            report_call(listener, caller);
    }
}
