#include "server/world/tactics.h"

#include <string.h>

#include "common/util.h"
#include "server/world/damage.h"
#include "server/world/lasers.h"
#include "server/world/missiles.h"
#include "server/world/steering.h"

enum {
    TURN_PERIOD_BEATS = 8,
    LONG_ROLL_IN_256 = 6,
    LONG_ROLL_BEATS_MIN = 104,
    MISSILE_ODDS_IN_256 = 8, /* for each missile left */
    FIRING_RANGE = 8192,
    BREAK_OFF_AHEAD = 768,
    BREAK_OFF_ASIDE = 512,
    FLINCH_BEATS = 4,
};

/* Cosines of the angle off the nose. */
static const double fires_within = 32.0 / 36, hits_within = 35.0 / 36;

static bool holds_grudge(const Brain *brain, PilotId pilot)
{
    for (int i = 0; i < GRUDGES_MAX; i++)
        if (brain->grudges[i] == pilot)
            return true;
    return false;
}

void tactics_provoke(const Bubble *bubble, Object *victim, PilotId by)
{
    Brain *brain = &victim->brain;
    if (by == NO_PILOT || !brain->on)
        return;
    if (!holds_grudge(brain, by)) {
        memmove(&brain->grudges[1], &brain->grudges[0], sizeof(PilotId) * (GRUDGES_MAX - 1));
        brain->grudges[0] = by;
        victim->target = (Ref){0}; /* so that a friend can shoot it off a pilot's tail */
    }
    steering_accelerate(victim, 2);
    victim->mover.motion.pitch = FLINCH_BEATS;
    victim->changed = bubble->tick;
}

static bool is_prey(const Object *ship, const Object *other)
{
    return other && other != ship && other->pilot &&
           damage_forbidden(ship->pilot, other) != NOTICE_TARGET_FRIEND &&
           ((ship->brain.roles & ROLE_HOSTILE) || holds_grudge(&ship->brain, other->pilot->id));
}

/* The present target while it lasts; then whoever provoked it last; then the nearest. */
static Object *choose_target(const Bubble *bubble, const Object *ship)
{
    Object *target = bubble_find(bubble, ship->target);
    if (is_prey(ship, target))
        return target;

    target = NULL;
    double nearest = INFINITY;
    FOR_EACH_OBJECT (other, bubble) {
        if (!is_prey(ship, other))
            continue;
        if (other->pilot->id == ship->brain.grudges[0])
            return other;
        double range = vec_distance(object_position(ship), object_position(other));
        if (range < nearest) {
            nearest = range;
            target = other;
        }
    }
    return target;
}

static int max_energy(const Object *ship)
{
    return ship->pilot ? GAUGE_MAX : object_spec(ship->type)->max_energy;
}

static bool try_missile(Bubble *bubble, Object *ship, Object *target)
{
    return ship->energy <= max_energy(ship) / 2 &&
           rng_chance(&bubble->rng, *missiles_aboard(ship) * MISSILE_ODDS_IN_256) &&
           !ecm_running_near(bubble, ship) && missiles_launch(bubble, ship, target);
}

/* Far looser than a pilot's sights, since AI steering is too coarse to hit anything through those.
 * Returns whether the shot hit. */
static bool try_laser(Bubble *bubble, Object *ship, Object *target)
{
    Vec3 seen = frame_point_in(&ship->mover.pose, object_position(target));
    double alignment = vec_unit(seen).z;
    if (!vec_in_box(seen, FIRING_RANGE) || alignment < fires_within)
        return false;
    lasers_fire_at(bubble, ship, target, alignment >= hits_within);
    return alignment >= hits_within;
}

static void manoeuvre(Bubble *bubble, Object *ship, const Object *target)
{
    Vec3 seen = frame_point_in(&target->mover.pose, object_position(ship));
    bool too_close = fabs(seen.z) < BREAK_OFF_AHEAD && fabs(seen.x) < BREAK_OFF_ASIDE &&
                     fabs(seen.y) < BREAK_OFF_ASIDE;
    int nerve_in_256 = 2 * (2 * ship->brain.aggression + ship->brain.has_ecm);
    bool closing = !too_close && rng_chance(&bubble->rng, nerve_in_256);
    Vec3 to_target = vec_sub(object_position(target), object_position(ship));
    steering_towards(bubble, ship, vec_scale(to_target, closing ? 1 : -1));
}

static void attack(Bubble *bubble, Object *ship, Object *target)
{
    if (rng_chance(&bubble->rng, LONG_ROLL_IN_256)) {
        int beats = rng_between(&bubble->rng, LONG_ROLL_BEATS_MIN, TURN_FOREVER - 1);
        ship->mover.motion.roll = (int16_t)(rng_chance(&bubble->rng, 128) ? beats : -beats);
    }
    ship->changed = bubble->tick;

    bool can_hurt = damage_forbidden(ship->pilot, target) == NOTICE_NONE;
    if (can_hurt && try_missile(bubble, ship, target))
        return;
    if (can_hurt && try_laser(bubble, ship, target))
        steering_accelerate(ship, -1);
    else
        manoeuvre(bubble, ship, target);
}

static void take_turn(Bubble *bubble, Object *ship)
{
    if (!ship->pilot)
        ship->energy = min_int(ship->energy + 1, max_energy(ship));
    Object *target = choose_target(bubble, ship);
    ship->target = target ? target->self : (Ref){0};
    if (target)
        attack(bubble, ship, target);
}

void tactics_run(Bubble *bubble)
{
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->brain.on && ship->life == LIFE_ALIVE &&
            tick_on_beat(bubble->tick, TURN_PERIOD_BEATS, ship->self.slot))
            take_turn(bubble, ship);
}
