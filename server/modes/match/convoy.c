/* Convoy: one team escorts three freighters to the station, and the other raids them. Two
 * freighters decide a round, and the teams swap for the next.
 *
 * A freighter is flown by an AI pilot of the escorts' side who is not on the roster. So every
 * client shows it as a named friend or enemy, and the escorts cannot hurt it. */
#include <stdio.h>

#include "common/base/util.h"
#include "server/modes/match/teams.h"
#include "server/world/damage.h"

enum {
    FREIGHTERS = WARDS_MAX,
    FREIGHTERS_TO_WIN = FREIGHTERS / 2 + 1,
    FREIGHTER_SPEED = 12,
    ROUTE_LENGTH = 21600, /* two minutes at that speed */
    FREIGHTER_GAP = 700,
    ARRIVAL_RANGE = 600,
    ESCORT_START_RANGE = 1500,
    RAIDER_START_RANGE = 6000,
};

/* A raider who is flown by the AI fights back, but not once the escort is this far off. */
static const double SELF_DEFENCE_RANGE = 2000;

static const char *const NAMES[FREIGHTERS] = {"Alpha", "Bravo", "Coda"};

typedef struct {
    Pilot pilot;
    bool arrived;
} Freighter;

typedef struct {
    Team escorts;
    bool swap_due;
    Freighter freighters[FREIGHTERS];
} Convoy;

static Object *ship_of(const Freighter *freighter)
{
    Object *ship = pilot_ship(&freighter->pilot);
    return ship && object_present(ship) ? ship : NULL;
}

/* The one that is still flying with the least energy, or NULL. */
static Object *weakest_freighter(const Convoy *convoy)
{
    Object *weakest = NULL;
    for (int i = 0; i < FREIGHTERS; i++) {
        Object *ship = ship_of(&convoy->freighters[i]);
        if (ship && (!weakest || ship->energy < weakest->energy))
            weakest = ship;
    }
    return weakest;
}

/* Each AI raider adds what makes it an even round between pilots of their skill, as measured by
 * unit_balance. One who raids alone always has an escort on their tail, and so does much less. */
static int freighter_energy(const Match *match)
{
    enum { PER_PERSON = 1250 };
    static const int PER_AI[SKILL_COUNT] = {140, 770, 860}, LONE_AI[SKILL_COUNT] = {56, 295, 400};
    const Convoy *convoy = match->state;
    int energy = 0, energy_if_alone = PER_PERSON, raiders = 0; /* a person may yet join */
    for (int i = 0; i < match->roster.count; i++) {
        const RosterEntry *entry = match->roster.entries[i];
        if (entry->team == convoy->escorts)
            continue;
        raiders++;
        energy += entry->pilot.bot ? PER_AI[entry->pilot.skill] : PER_PERSON;
        if (entry->pilot.bot)
            energy_if_alone = LONE_AI[entry->pilot.skill];
    }
    return raiders > 1 ? energy : energy_if_alone;
}

/* They fly in echelon, straight at the station. */
static void launch_freighters(Match *match)
{
    Convoy *convoy = match->state;
    for (int i = 0; i < FREIGHTERS; i++) {
        Freighter *freighter = &convoy->freighters[i];
        *freighter = (Freighter){
            .pilot = {game_new_id(match->game), .side = side_of(convoy->escorts), .bot = true}};
        snprintf(freighter->pilot.commander.name, NAME_SIZE, "Freighter %s", NAMES[i]);
        Vec3 offset = {(i - 1) * FREIGHTER_GAP, 0, -ROUTE_LENGTH - (i - 1) * FREIGHTER_GAP};
        Pose pose = pose_facing(vec_add(ARENA_STATION_SITE, offset), vec_scale(offset, -1),
                                (Vec3){0, 1, 0});
        Object *ship =
            bubble_launch(match->arena, &freighter->pilot, TYPE_ANACONDA, &pose, FREIGHTER_SPEED);
        ship->brain = (Brain){0};
        ship->energy = ship->full_energy = freighter_energy(match);
        freighter->pilot.systems = (ShipSystems){0}; /* it has neither shields nor protection */
    }
}

static int begin_round(Match *match)
{
    Convoy *convoy = match->state;
    if (convoy->swap_due)
        convoy->escorts = team_opposite(convoy->escorts);
    convoy->swap_due = false;
    respawn_open_arena(match);
    launch_freighters(match);
    respawn_launch_due(match);
    match_announce(match, "%s escorts the freighters to the station, and %s raids them.",
                   team_name(convoy->escorts), team_name(team_opposite(convoy->escorts)));
    return 0;
}

static Pose spawn_point(Match *match, const RosterEntry *entry)
{
    const Convoy *convoy = match->state;
    const Object *freighter = weakest_freighter(convoy);
    if (!freighter)
        return arena_spawn_point(match->arena, match->scenery.kind);
    return arena_point_facing(
        match->arena, bubble_to_anchor(match->arena, &freighter->mover.pose).position,
        entry->team == convoy->escorts ? ESCORT_START_RANGE : RAIDER_START_RANGE);
}

static Object *nearest_raider(const Match *match, const Object *to)
{
    const Convoy *convoy = match->state;
    Object *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < match->roster.count; i++) {
        const RosterEntry *entry = match->roster.entries[i];
        Object *ship = entry->team == convoy->escorts ? NULL : roster_entry_ship(entry);
        double range = ship ? vec_distance(object_position(ship), object_position(to)) : INFINITY;
        if (range < least) {
            least = range;
            nearest = ship;
        }
    }
    return nearest;
}

/* Raiders go for the weakest freighter, and escorts for the raiders who are nearest to it. */
static Object *choose_target(Match *match, const RosterEntry *bot, Object *ship)
{
    const Convoy *convoy = match->state;
    Object *freighter = weakest_freighter(convoy);
    Object *present = bubble_find(match->arena, ship->target);
    if (!freighter)
        return present;
    if (bot->team == convoy->escorts)
        return present && object_near(present, freighter, RAIDER_START_RANGE)
                   ? present
                   : nearest_raider(match, freighter);
    bool under_fire = present && ref_equal(present->target, ship->self) &&
                      object_near(present, ship, SELF_DEFENCE_RANGE);
    return under_fire ? present : freighter;
}

static void score(Match *match, Team team, const Freighter *freighter, const char *fate)
{
    match->team_scores[team]++;
    match->standings_urgent = true;
    match_announce(match, "%s %s.", freighter->pilot.commander.name, fate);
}

static void after_physics(Match *match)
{
    Convoy *convoy = match->state;
    const Object *station = bubble_find(match->arena, match->scenery.station);
    for (Freighter *freighter = convoy->freighters; freighter < convoy->freighters + FREIGHTERS;
         freighter++) {
        const Object *ship = ship_of(freighter);
        if (ship && ship->life == LIFE_ALIVE && object_near(ship, station, ARRIVAL_RANGE)) {
            freighter->arrived = true;
            bubble_withdraw(&freighter->pilot);
            score(match, convoy->escorts, freighter, "has docked");
        }
    }
}

static void on_event(Match *match, const Event *event)
{
    Convoy *convoy = match->state;
    for (Freighter *freighter = convoy->freighters; freighter < convoy->freighters + FREIGHTERS;
         freighter++) {
        if (event->pilot != freighter->pilot.id)
            continue;
        match->standings_changed = true;
        if (event->kind != EVENT_DESTROYED)
            continue;
        RosterEntry *killer = roster_find(&match->roster, event->blow.by);
        if (killer)
            killer->tally.kills++;
        score(match, team_opposite(convoy->escorts), freighter, "is lost");
    }
}

static Verdict judge(Match *match)
{
    for (Team team = 0; team < TEAM_COUNT; team++) {
        if (match->team_scores[team] >= FREIGHTERS_TO_WIN) {
            ((Convoy *)match->state)->swap_due = true;
            return teams_award(match, team, ENDING_SCORE);
        }
    }
    return (Verdict){0};
}

static uint32_t score_limit(UNUSED const Match *match)
{
    return FREIGHTERS_TO_WIN;
}

/* Cyan escorts first, so Gold has yet to have its turn. */
static bool series_goes_on(const Match *match)
{
    return ((const Convoy *)match->state)->escorts == TEAM_CYAN;
}

static void write_objective(const Match *match, const RosterEntry *viewer, MsgObjective *objective)
{
    const Convoy *convoy = match->state;
    if (!viewer)
        snprintf(objective->orders, ORDERS_SIZE, "%s escorts, %s raids", team_name(convoy->escorts),
                 team_name(team_opposite(convoy->escorts)));
    else
        snprintf(objective->orders, ORDERS_SIZE, "%s",
                 viewer->team == convoy->escorts ? "Get two freighters to the station"
                                                 : "Destroy two freighters");
    for (const Freighter *freighter = convoy->freighters;
         freighter < convoy->freighters + FREIGHTERS; freighter++) {
        Ward *ward = &objective->wards[objective->ward_count++];
        const Object *ship = ship_of(freighter);
        *ward = ship ? ward_of(ship, ship->energy, object_max_energy(ship))
                     : (Ward){.slot = SLOT_NONE, .health_percent = freighter->arrived ? 100 : 0};
        snprintf(ward->name, NAME_SIZE, "%s", NAMES[freighter - convoy->freighters]);
    }
}

const MatchRules convoy_rules = {
    TEAM_RULES,
    .state_size = sizeof(Convoy),
    .needs_station = true,
    .begin_round = begin_round,
    .judge = judge,
    .after_physics = after_physics,
    .on_event = on_event,
    .spawn_point = spawn_point,
    .choose_target = choose_target,
    .score_limit = score_limit,
    .series_goes_on = series_goes_on,
    .write_objective = write_objective,
};
