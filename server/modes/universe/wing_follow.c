#include "server/modes/universe/wing_follow.h"

#include "server/modes/universe/travel.h"
#include "server/modes/universe/wing_news.h"
#include "server/world/countdown.h"
#include "server/world/jump.h"

enum {
    JUMP_TRAIL_TICKS = 30 * TICKS_PER_SECOND,
    HYPERSPACE_TRAIL_TICKS = 60 * TICKS_PER_SECOND,
};

/* NULL unless their hyperspace drive is counting down. */
static const Countdown *hyperspace_count(const Career *career)
{
    const Countdown *count = &career->pilot.systems.navigation.countdown;
    return career_live_ship(career) && count->kind == COUNTDOWN_HYPERSPACE ? count : NULL;
}

static bool at_trail_start(const Career *career, const struct Trail *trail)
{
    const Commander *commander = &career->pilot.commander;
    return system_id_equal(commander->system, trail->from) &&
           commander->in_witchspace == trail->from_witchspace;
}

/* At the destination, or in the witchspace on the way to it. */
static bool at_trail_end(const Career *career, const struct Trail *trail)
{
    const Commander *commander = &career->pilot.commander;
    if (commander->in_witchspace)
        return !trail->from_witchspace && system_id_equal(commander->system, trail->from);
    return system_id_equal(commander->system, (SystemId){trail->from.galaxy, trail->to});
}

Follow wing_follow_offer(const Career *career)
{
    const Wing *wing = career->wing.wing;
    if (!wing || wing_leader(wing) == career || !career_live_ship(career))
        return FOLLOW_NOTHING;
    const Career *leader = wing_leader(wing);
    Tick now = career->universe->game->tick;
    if (now < wing->trail.ends && at_trail_start(career, &wing->trail))
        return career->follows != NO_PILOT && hyperspace_count(career) ? FOLLOW_LOCKED_ON
                                                                       : FOLLOW_HYPERSPACE;
    bool together = leader && leader->region == career->region && career_live_ship(leader);
    return together && now < career->wing.jump_trail_ends ? FOLLOW_JUMP : FOLLOW_NOTHING;
}

static void call_off(Wing *wing)
{
    for (int i = 1; i < wing->count; i++)
        if (wing_follow_offer(wing->members[i]) == FOLLOW_LOCKED_ON)
            countdown_cancel(&wing->members[i]->pilot);
    wing->trail.ends = 0;
}

static void note_hyperspace(Wing *wing, Tick now)
{
    const Career *leader = wing->members[0];
    const Commander *commander = &leader->pilot.commander;
    const Countdown *count = hyperspace_count(leader);
    struct Trail *trail = &wing->trail;
    bool on_course = count && count->destination == trail->to && at_trail_start(leader, trail);
    if (now < trail->ends && !on_course && !at_trail_end(leader, trail))
        call_off(wing);
    if (count)
        *trail = (struct Trail){commander->system, commander->in_witchspace, count->destination,
                                now + HYPERSPACE_TRAIL_TICKS};
}

static void note_jump(Wing *wing, Tick now)
{
    const Career *leader = wing->members[0];
    const Scene *scene = career_scene(leader);
    for (int i = 0; scene && i < scene->event_count; i++) {
        if (scene->events[i].kind != EVENT_JUMPED || scene->events[i].pilot != leader->pilot.id)
            continue;
        for (int mate = 1; mate < wing->count; mate++)
            if (wing->members[mate]->region == leader->region)
                wing->members[mate]->wing.jump_trail_ends = now + JUMP_TRAIL_TICKS;
    }
}

static void follow_into_hyperspace(Career *career, const Wing *wing)
{
    const Career *leader = wing_leader(wing);
    if (hyperspace_count(career))
        countdown_cancel(&career->pilot);
    if (!travel_start_hyperspace(career, wing->trail.to))
        return;
    career->follows = leader ? leader->pilot.id : wing->remote_leader;
    /* Jump one tick after the leader, so that the follower shares the leader's misjump or
     * arrival. */
    const Countdown *leading = leader ? hyperspace_count(leader) : NULL;
    if (leading)
        career->pilot.systems.navigation.countdown.ticks = (int16_t)(leading->ticks + 1);
}

/* The mate's ship, if both are flying in the same place. */
static const Object *reachable_ship(const Career *career, const Career *mate)
{
    bool together = mate != career && wingmates(career, mate) && mate->region == career->region;
    return together && career_live_ship(career) ? career_live_ship(mate) : NULL;
}

const Career *wing_follow_stray(const Career *career)
{
    const Wing *wing = career->wing.wing;
    const Career *stray = NULL;
    for (int i = 0; wing && career->universe->community_rules.friends && i < wing->count; i++) {
        const Object *ship = reachable_ship(career, wing->members[i]);
        if (ship && object_near(ship, career_live_ship(career), SCANNER_RANGE))
            return NULL;
        if (ship && !stray)
            stray = wing->members[i];
    }
    return stray;
}

void wing_follow_rejoin(Career *career, const Career *mate)
{
    const Object *ship = mate ? reachable_ship(career, mate) : NULL;
    if (ship)
        jump_alongside(&career->pilot, ship);
    else
        friend_send_news(career, FRIEND_NOT_IN_SYSTEM, "");
}

static void follow(Career *career, const Wing *wing)
{
    Follow offer = wing_follow_offer(career);
    const Career *stray = wing_follow_stray(career);
    if (offer == FOLLOW_NOTHING && stray)
        wing_follow_rejoin(career, stray);
    else if (offer == FOLLOW_NOTHING)
        career_notify(career, NOTICE_NOTHING_TO_FOLLOW);
    else if (offer == FOLLOW_HYPERSPACE)
        follow_into_hyperspace(career, wing);
    else if (offer == FOLLOW_JUMP &&
             jump_alongside(&career->pilot, career_live_ship(wing->members[0])))
        career->wing.jump_trail_ends = 0;
}

void wing_follow_run(Career *career)
{
    Wing *wing = career->wing.wing;
    if (wing && wing_leader(wing) == career) {
        note_hyperspace(wing, career->universe->game->tick);
        note_jump(wing, career->universe->game->tick);
    }
    if (career->player->input.pressed & PRESS_FOLLOW_LEADER)
        follow(career, wing);
}
