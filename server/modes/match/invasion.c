/* Invasion: everybody holds the station against waves of Thargoids, until it falls. The waves are
 * the same for any number of pilots, so that records can be compared and help always helps. */
#include <stdio.h>

#include "common/base/util.h"
#include "server/modes/match/respawn.h"
#include "server/world/damage.h"
#include "server/world/spawn.h"
#include "server/world/steering.h"

enum {
    STATION_STRENGTH = 2500,
    REPAIR_PER_WAVE = STATION_STRENGTH / 10,
    REST_TICKS = 10 * TICKS_PER_SECOND, /* after a wave has been beaten */
    WAVE_TICKS = 45 * TICKS_PER_SECOND, /* after which the next comes anyway */
    WAVES_PER_STYLE = 6,
    ENERGY_PER_WAVE = 5,
    THARGONS_EACH = 2,
    INVADERS_MAX = 64,
    INVADER_START_RANGE = 12000,
    WAVE_SPREAD = 1500,
    DEFENDER_START_RANGE = 1500,
    /* An invader chases a pilot who has hit it, but no further than this from the station. */
    LEASH_RANGE = 8000,
};

typedef struct {
    int wave;     /* the latest, from 1 */
    int invaders; /* still flying */
    int ticks_to_wave;
    int station_strength;
} Invasion;

static Object *station_of(const Match *match)
{
    return bubble_find(match->arena, match->scenery.station);
}

static bool is_invader(const Object *object)
{
    return object->type == TYPE_THARGOID && !object->pilot;
}

static void choose_team(UNUSED Match *match, RosterEntry *entry)
{
    entry->team = TEAM_CYAN;
    entry->pilot.side = side_of(TEAM_CYAN);
}

/* With the station at their back. */
static Pose spawn_point(Match *match, UNUSED const RosterEntry *entry)
{
    Pose inward = arena_point_facing(match->arena, ARENA_STATION_SITE, DEFENDER_START_RANGE);
    return pose_facing(inward.position, vec_scale(inward.nose, -1), inward.roof);
}

static int begin_round(Match *match)
{
    *(Invasion *)match->state =
        (Invasion){.ticks_to_wave = REST_TICKS, .station_strength = STATION_STRENGTH};
    respawn_begin_round(match);
    return 0;
}

static void spawn_invader(Match *match, Pose pose, int wave)
{
    Bubble *arena = match->arena;
    pose.position = vec_along(pose.position, rng_direction(&arena->rng), WAVE_SPREAD);
    pose = bubble_from_anchor(arena, &pose);
    Object *invader = spawn_object(arena, TYPE_THARGOID, &pose);
    if (!invader)
        return;
    static const FlyingStyle STYLES[] = {STYLE_CLASSIC, STYLE_VETERAN, STYLE_ACE};
    invader->brain.on = true;
    invader->brain.aggression = AGGRESSION_MAX;
    invader->brain.missiles = THARGONS_EACH;
    invader->brain.style = STYLES[min_int(wave / WAVES_PER_STYLE, COUNT_OF(STYLES) - 1)];
    invader->energy = invader->full_energy = invader->energy + (wave - 1) * ENERGY_PER_WAVE;
    invader->target = match->scenery.station;
    steering_accelerate(invader, object_spec(TYPE_THARGOID)->max_speed);
}

static void send_wave(Match *match)
{
    Invasion *invasion = match->state;
    invasion->wave++;
    invasion->ticks_to_wave = WAVE_TICKS;
    int count = min_int(2 + invasion->wave / 2, INVADERS_MAX - invasion->invaders);
    Pose pose = arena_point_facing(match->arena, ARENA_STATION_SITE, INVADER_START_RANGE);
    for (int i = 0; i < count; i++)
        spawn_invader(match, pose, invasion->wave);
    match_announce(match, "Wave %d: %d Thargoids.", invasion->wave, count);
}

static void beat_wave(Match *match)
{
    Invasion *invasion = match->state;
    match->team_scores[TEAM_CYAN] = (uint32_t)invasion->wave;
    invasion->ticks_to_wave = REST_TICKS;
    invasion->station_strength =
        min_int(invasion->station_strength + REPAIR_PER_WAVE, STATION_STRENGTH);
}

/* Sends invaders back to the station, clears away dead Thargons, and counts the invaders. */
static int muster(Match *match)
{
    const Object *station = station_of(match);
    int count = 0;
    FOR_EACH_OBJECT (object, match->arena) {
        if (object->type == TYPE_THARGON && !bubble_find(match->arena, object->parent))
            damage_destroy(object, (Blow){.cause = CAUSE_SELF_DESTRUCT});
        if (!is_invader(object))
            continue;
        count++;
        const Object *target = bubble_find(match->arena, object->target);
        if (!target || !object_near(target, station, LEASH_RANGE))
            object->target = station->self;
    }
    return count;
}

static void after_physics(Match *match)
{
    Invasion *invasion = match->state;
    if (--invasion->ticks_to_wave <= 0)
        send_wave(match);
    int invaders = muster(match);
    if (invaders == 0 && invasion->invaders > 0)
        beat_wave(match);
    match->standings_urgent |= invaders != invasion->invaders;
    invasion->invaders = invaders;
}

/* The nearest invader, but one that is attacking the station counts as much nearer. */
static Object *choose_target(Match *match, UNUSED const RosterEntry *bot, Object *ship)
{
    const double urgency = 3;
    Object *best = bubble_find(match->arena, ship->target);
    if (best && is_invader(best))
        return best;
    best = NULL;
    double least = INFINITY;
    FOR_EACH_OBJECT (other, match->arena) {
        double range = vec_distance(object_position(ship), object_position(other)) /
                       (ref_equal(other->target, match->scenery.station) ? urgency : 1);
        if (is_invader(other) && range < least) {
            least = range;
            best = other;
        }
    }
    return best;
}

static void on_event(Match *match, const Event *event)
{
    Invasion *invasion = match->state;
    RosterEntry *shooter = roster_find(&match->roster, event->blow.by);
    if (event->kind == EVENT_HIT && ref_equal(event->object, match->scenery.station) &&
        event->blow.by == NO_PILOT) {
        invasion->station_strength -= event->blow.amount;
        match->standings_changed = true;
    } else if (shooter && event->type == TYPE_THARGOID && event->kind == EVENT_HIT) {
        shooter->tally.hits++;
        shooter->tally.damage += (uint32_t)event->blow.amount;
    } else if (shooter && event->type == TYPE_THARGOID && event->kind == EVENT_DESTROYED) {
        shooter->tally.kills++;
    }
}

static Verdict judge(Match *match)
{
    const Invasion *invasion = match->state;
    if (invasion->station_strength > 0)
        return (Verdict){0};
    damage_destroy(station_of(match), (Blow){.cause = CAUSE_LASER});
    match_announce(match, "The station has fallen to wave %d.", invasion->wave);
    return verdict_for(ENDING_DESTROYED, "The swarm");
}

static void write_objective(const Match *match, UNUSED const RosterEntry *viewer,
                            MsgObjective *objective)
{
    const Invasion *invasion = match->state;
    if (invasion->invaders > 0)
        snprintf(objective->orders, ORDERS_SIZE, "Wave %d: %d left", invasion->wave,
                 invasion->invaders);
    else
        snprintf(objective->orders, ORDERS_SIZE, "Hold the station: wave %d is coming",
                 invasion->wave + 1);
    const Object *station = station_of(match);
    Ward *ward = &objective->wards[objective->ward_count++];
    *ward = station ? ward_of(station, invasion->station_strength, STATION_STRENGTH)
                    : (Ward){.slot = SLOT_NONE};
    snprintf(ward->name, NAME_SIZE, "Station");
}

const MatchRules invasion_rules = {
    RESPAWN_RULES,
    .state_size = sizeof(Invasion),
    .needs_station = true,
    .cooperative = true,
    .before_tick = respawn_before_tick,
    .begin_round = begin_round,
    .judge = judge,
    .after_physics = after_physics,
    .on_event = on_event,
    .choose_team = choose_team,
    .spawn_point = spawn_point,
    .choose_target = choose_target,
    .write_objective = write_objective,
};
