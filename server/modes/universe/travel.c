#include "server/modes/universe/travel.h"

#include "common/base/util.h"
#include "server/modes/universe/inbox.h"
#include "server/modes/universe/jobs.h"
#include "server/modes/universe/kill_feed.h"
#include "server/modes/universe/markets.h"
#include "server/modes/universe/newsroom.h"
#include "server/modes/universe/regions.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/saved_game.h"
#include "server/world/countdown.h"
#include "server/world/star_system.h"

enum { MISJUMP_CHANCE = 3 }; /* in 256 */

static void resume(Bubble *bubble, Pilot *pilot, const Whereabouts *saved)
{
    Object *ship = star_system_resume(bubble, pilot, &saved->pose);
    if (!ship)
        return;
    int speed = min_int(saved->speed, hull_spec(pilot->commander.hull)->handling.top_speed);
    ship->mover.motion.speed = (int16_t)(speed * SPEED_STEPS);
    ship->energy = max_int(saved->energy, 1);
    pilot->systems.fore_shield = saved->fore_shield;
    pilot->systems.aft_shield = saved->aft_shield;
    pursuit_resume(pilot, &saved->pursuit);
}

static const Object *companion(const Career *career)
{
    const Career *leader = career_find(career->universe, career->follows);
    return leader && leader->region == career->region ? career_live_ship(leader) : NULL;
}

/* A follower waits for their leader to arrive first, so that they can be placed beside them. */
static bool awaits_leader(const Career *career)
{
    const Career *leader = career_find(career->universe, career->follows);
    return leader && !leader->region && !leader->pilot.commander.docked &&
           player_present(leader->player);
}

/* Another node may be simulating the system. They then wait to be handed over to it. */
static bool is_simulated_here(const Career *career)
{
    const OtherNodes *others = career->universe->game->services.others;
    SystemId system = career->pilot.commander.system;
    return !others || others->holds[system.galaxy][system.index];
}

void travel_enter_space(Career *career)
{
    Pilot *pilot = &career->pilot;
    if (career->region || pilot->commander.docked || save_queue_is_pending(career) ||
        !is_simulated_here(career) || awaits_leader(career))
        return;
    regions_enter(career);
    Bubble *bubble = career->region->bubble;
    if (career->whereabouts.entry == ENTRY_RESUME)
        resume(bubble, pilot, &career->whereabouts);
    else if (career->whereabouts.entry == ENTRY_LAUNCH && bubble_station(bubble))
        star_system_launch(bubble, pilot);
    else if (star_system_arrive(bubble, pilot, companion(career)))
        pilot->systems.incident_due = true;

    if (pilot->bubble)
        career->follows = NO_PILOT;
    else
        regions_leave(career); /* it is full: the next tick tries again */
}

Whereabouts travel_whereabouts(const Career *career)
{
    const Pilot *pilot = &career->pilot;
    const Object *ship = pilot_ship(pilot);
    if (!ship || !object_present(ship))
        return career->whereabouts;
    return (Whereabouts){.entry = ENTRY_RESUME,
                         .pose = bubble_to_anchor(pilot->bubble, &ship->mover.pose),
                         .speed = (uint8_t)(ship->mover.motion.speed / SPEED_STEPS),
                         .energy = (uint8_t)clamp_int(ship->energy, 1, GAUGE_MAX),
                         .fore_shield = pilot->systems.fore_shield,
                         .aft_shield = pilot->systems.aft_shield,
                         .pursuit = pursuit_capture(pilot)};
}

static Notice obstacle_to(const Commander *commander, CountdownKind kind, uint8_t index)
{
    if (kind == COUNTDOWN_GALACTIC && !commander_has(commander, FITTING_GALACTIC_DRIVE))
        return NOTICE_NO_GALACTIC_DRIVE;
    if (kind != COUNTDOWN_HYPERSPACE)
        return NOTICE_NONE;
    JumpRange range = voyage_jump_range(commander, index);
    return range == JUMP_IN_RANGE        ? NOTICE_NONE
           : range == JUMP_ALREADY_THERE ? NOTICE_NO_DESTINATION
                                         : NOTICE_OUT_OF_RANGE;
}

static bool start_countdown(Career *career, CountdownKind kind, uint8_t index)
{
    Notice obstacle = career_live_ship(career) ? obstacle_to(&career->pilot.commander, kind, index)
                                               : NOTICE_NOT_IN_FLIGHT;
    if (obstacle == NOTICE_NONE && !countdown_start(&career->pilot, kind, index))
        obstacle = NOTICE_ALREADY_COUNTING;
    if (obstacle == NOTICE_NONE)
        career->follows = NO_PILOT;
    else
        career_notify(career, obstacle);
    return obstacle == NOTICE_NONE;
}

bool travel_start_hyperspace(Career *career, uint8_t index)
{
    return start_countdown(career, COUNTDOWN_HYPERSPACE, index);
}

bool travel_start_galactic_jump(Career *career)
{
    return start_countdown(career, COUNTDOWN_GALACTIC, 0);
}

bool travel_start_self_destruct(Career *career)
{
    return start_countdown(career, COUNTDOWN_SELF_DESTRUCT, 0);
}

static void announce(Career *career, Travel kind)
{
    career_send_after_commit(career, &(Message){MSG_TRAVEL, .travel = {kind}});
}

static void finish_docking(Career *career, Travel kind, DockingNews news)
{
    markets_set_prices(career);
    inbox_check(career); /* cargo may be waiting here */
    announce(career, kind);
    if (news.contract != CONTRACT_NO_NEWS || news.briefing != BRIEFING_NONE)
        career_send_after_commit(career, &(Message){MSG_DOCKING_NEWS, .docking_news = news});
}

void travel_dock(Career *career)
{
    Commander *commander = &career->pilot.commander;
    regions_leave(career);
    MarketDraw market = universe_market(career->universe, commander->system);
    finish_docking(career, TRAVEL_DOCKED, voyage_dock(commander, market));
    jobs_dock(career);
}

void travel_escape(Career *career)
{
    Commander *commander = &career->pilot.commander;
    regions_leave(career);
    MarketDraw market = universe_market(career->universe, commander->system);
    DockingNews news = {0};
    if (voyage_escape(commander, market, &career->universe->game->rng, &news)) {
        finish_docking(career, TRAVEL_ESCAPED, news);
        jobs_lose_ship(career);
    }
}

/* Whoever follows a leader ends up where the leader did. */
static bool misjumps(const Career *career, uint8_t index)
{
    const Career *leader = career_find(career->universe, career->follows);
    if (leader) {
        const Commander *ahead = &leader->pilot.commander;
        SystemId here = career->pilot.commander.system;
        if (ahead->in_witchspace && system_id_equal(ahead->system, here))
            return true;
        if (system_id_equal(ahead->system, (SystemId){here.galaxy, index}))
            return false;
    }
    Game *game = career->universe->game;
    return game->settings->universe.misjumps && rng_chance(&game->rng, MISJUMP_CHANCE);
}

void travel_jump(Career *career, Countdown countdown)
{
    Commander *commander = &career->pilot.commander;
    Rng *rng = &career->universe->game->rng;
    if (!career_live_ship(career))
        return;
    /* Fuel can be given away during the count. */
    Notice obstacle = obstacle_to(commander, countdown.kind, countdown.destination);
    if (obstacle != NOTICE_NONE) {
        career_notify(career, obstacle);
        return;
    }
    regions_leave(career);
    career->whereabouts = (Whereabouts){.entry = ENTRY_ARRIVAL};
    if (countdown.kind == COUNTDOWN_GALACTIC) {
        voyage_galactic_jump(commander, rng);
        announce(career, TRAVEL_GALACTIC);
    } else {
        bool misjump = misjumps(career, countdown.destination);
        voyage_hyperspace(commander, countdown.destination, misjump, rng);
        announce(career, misjump ? TRAVEL_MISJUMP : TRAVEL_HYPERSPACE);
    }
}

/* They stay in the region, to watch their wreck. */
void travel_die(Career *career, const Blow *blow)
{
    kill_feed_write(career, blow);
    newsroom_note_death(career, blow);
    int64_t premium = saved_game_restore(career) ? 0 : voyage_die(&career->pilot.commander);
    career_send_after_commit(career,
                             &(Message){MSG_NEWS, .news = {NEWS_INSURANCE, .tenths = premium}});
    announce(career, TRAVEL_RESTARTED);
    jobs_lose_ship(career);
}

void travel_suspend(Career *career)
{
    const Object *ship = pilot_ship(&career->pilot);
    if (ship && ship->life == LIFE_DOOMED)
        travel_die(career, &ship->fatal_blow);
    career->whereabouts = travel_whereabouts(career);
    career->urgent |= ship != NULL;
    if (career_live_ship(career))
        pursuit_suspend(&career->pilot);
    regions_leave(career);
}
