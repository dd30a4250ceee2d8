#include "server/world/tactics.h"

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "server/world/dogfight.h"
#include "server/world/grudge.h"
#include "server/world/law.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"
#include "server/world/steering.h"
#include "server/world/traffic.h"

enum {
    FLINCH_BEATS = 4,
    LOOKOUT_PERIOD_BEATS = 4 * TACTICS_TURN_BEATS,
    ESCORT_IN_256 = 56,
    ESCORT_IS_WORM_IN_256 = 156,
    ESCORTS_MAX = 4, /* or one Anaconda would give endless bounties */
    BAIL_OUT_IN_256 = 26,
    BAIL_OUT_ENERGY_DIVISOR = 8,
};

void tactics_provoke(const Bubble *bubble, Object *victim, const Object *by)
{
    Brain *brain = &victim->brain;
    if (!brain->on && !brain->dormant)
        return;
    brain->on = true;
    /* The latest attacker becomes the target, so a friend can shoot it off a pilot's tail. */
    if (object_armed(victim) || victim->type == TYPE_ROCK_HERMIT) {
        grudge_take(victim, by);
        victim->target = by->self;
    }
    if (object_kind(victim->type) == KIND_SHIP) {
        steering_accelerate(victim, 2);
        victim->mover.motion.pitch = FLINCH_BEATS;
        victim->changed = bubble->tick;
    }
}

bool tactics_hostile_to(const Object *object, const Pilot *pilot)
{
    if (object->type == TYPE_MISSILE)
        return ref_equal(object->target, pilot->ship);
    return object->brain.on && grudge_held(object, pilot_ship(pilot));
}

/* Whether `ship` would attack a pilot unprovoked. A pirate attacks a novice only if it was spawned
 * for them, so that nobody can lead pirates on to one. */
static bool would_attack(const Bubble *bubble, const Object *ship, const Object *other)
{
    if (ship->pilot)
        return other != ship && !pilots_allied(ship->pilot, other->pilot);
    if (ship->brain.roles & ROLE_HUNTER)
        return other->pilot->commander.legal_record >= LEGAL_RECORD_HUNTED &&
               object_near(ship, other, SIGHT_RANGE);
    return object_near(ship, other, SCANNER_RANGE) && !law_is_novice(bubble, other->pilot);
}

static Object *nearest_prey(const Bubble *bubble, const Object *ship)
{
    Object *prey = NULL;
    double nearest = INFINITY;
    FOR_EACH_OBJECT (other, bubble) {
        if (!other->pilot || !would_attack(bubble, ship, other))
            continue;
        double range = vec_distance(object_position(ship), object_position(other));
        if (range < nearest) {
            nearest = range;
            prey = other;
        }
    }
    return prey;
}

static Object *within_reach(const Bubble *bubble, const Object *ship, ObjectRef ref)
{
    Object *other = bubble_find(bubble, ref);
    return other && (ship->pilot || object_near(ship, other, LOCAL_RANGE)) ? other : NULL;
}

/* The present target while it lasts, then the latest grudge, then whoever is worth attacking. */
static Object *choose_target(const Bubble *bubble, Object *ship)
{
    Object *target = within_reach(bubble, ship, ship->target);
    for (int i = 0; !target && i < GRUDGES_MAX; i++)
        target = within_reach(bubble, ship, ship->brain.grudges[i].ship);
    bool looking = ship->pilot || tick_on_beat(bubble->tick, LOOKOUT_PERIOD_BEATS, ship->self.slot);
    if (!target && looking && (ship->brain.roles & (ROLE_HOSTILE | ROLE_HUNTER)))
        target = nearest_prey(bubble, ship);
    if (target && target->pilot)
        grudge_take(ship, target);
    return target;
}

static void abandon(Object *ship)
{
    ship->brain.on = ship->brain.dormant = false;
    ship->age_beats = 0; /* its time as debris starts now */
    grudge_drop_all(ship);
}

void tactics_leave(const Bubble *bubble, Object *ship)
{
    ship->changed = bubble->tick;
    abandon(ship);
    ship->mover.motion.roll = ship->mover.motion.pitch = 0;
    steering_accelerate(ship, object_spec(ship->type)->max_speed);
}

/* A Thargon whose Thargoid has gone slows to a halt, and can then be scooped. */
static void drift(const Bubble *bubble, Object *thargon)
{
    grudge_drop_all(thargon);
    thargon->mover.motion.speed /= 2;
    thargon->changed = bubble->tick;
    if (thargon->mover.motion.speed == 0)
        abandon(thargon);
}

static void launch_hermit_defender(Bubble *bubble, Object *rock)
{
    static const ObjectType defenders[] = {TYPE_MAMBA, TYPE_KRAIT, TYPE_ADDER, TYPE_GECKO};
    if (!rng_chance(&bubble->rng, ESCORT_IN_256))
        return;
    spawn_launch(bubble, rock, defenders[rng_below(&bubble->rng, COUNT_OF(defenders))]);
    abandon(rock);
}

/* An Anaconda is a trader, and traders act on only one turn in five. */
static void try_escort(Bubble *bubble, Object *ship)
{
    if (ship->type != TYPE_ANACONDA || ship->brain.escorts >= ESCORTS_MAX ||
        !rng_chance(&bubble->rng, ESCORT_IN_256 / 5))
        return;
    bool worm = rng_chance(&bubble->rng, ESCORT_IS_WORM_IN_256);
    if (spawn_launch(bubble, ship, worm ? TYPE_WORM : TYPE_SIDEWINDER))
        ship->brain.escorts++;
}

static void try_bailing_out(Bubble *bubble, Object *ship)
{
    if ((ship->brain.roles & ROLE_HAS_POD) &&
        ship->energy <= object_max_energy(ship) / BAIL_OUT_ENERGY_DIVISOR &&
        rng_chance(&bubble->rng, BAIL_OUT_IN_256)) {
        abandon(ship);
        spawn_launch(bubble, ship, TYPE_ESCAPE_POD);
    }
}

static void take_turn(Bubble *bubble, Object *ship)
{
    if (!ship->pilot)
        ship->energy =
            min_int(ship->energy + 1 + ship->brain.extra_recharge, object_max_energy(ship));
    if (ship->type == TYPE_THARGON && !bubble_find(bubble, ship->parent)) {
        drift(bubble, ship);
        return;
    }
    if (ship->type == TYPE_ROCK_HERMIT) {
        launch_hermit_defender(bubble, ship);
        return;
    }

    const Object *target = choose_target(bubble, ship);
    ship->target = target ? target->self : (ObjectRef){0};
    if (!target) {
        traffic_fly(bubble, ship);
        return;
    }
    if ((ship->brain.roles & ROLE_PIRATE) && in_safe_zone(bubble, target))
        ship->brain.aggression = 0;
    if (!ship->pilot) {
        try_escort(bubble, ship);
        try_bailing_out(bubble, ship);
    }
}

void tactics_run(Bubble *bubble)
{
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->brain.on || ship->life != LIFE_ALIVE)
            continue;
        bool deciding = tick_on_beat(bubble->tick, TACTICS_TURN_BEATS, ship->self.slot);
        if (deciding)
            take_turn(bubble, ship);
        Object *target = bubble_find(bubble, ship->target);
        if (target && object_kind(ship->type) == KIND_SHIP)
            dogfight_beat(bubble, ship, target, deciding);
    }
}
