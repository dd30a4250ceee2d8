#include "server/world/dogfight.h"

#include "common/base/util.h"
#include "server/world/damage.h"
#include "server/world/lasers.h"
#include "server/world/missiles.h"
#include "server/world/spawn.h"
#include "server/world/steering.h"

enum {
    TRADER_DITHERS_IN_256 = 206,
    LONG_ROLL_IN_256 = 6,
    LONG_ROLL_BEATS_MIN = 104,
    MISSILE_ODDS_IN_256 = 8, /* for each missile left */

    BREAK_OFF_RANGE = 768,
    REACTION_BEATS = 8, /* the break comes earlier by what the range closes in this time */
    SWERVE_BEATS = 6,
    JINK_BEATS = 2,
    RUN_OUT_RANGE = 2800, /* wider than a turning circle, or it would orbit a slow target */
    RUN_OUT_TURNS = 14,
    PATIENCE_TURNS = 40, /* without a shot, before it gives up a turning fight and runs out */
    WITHDRAWAL_TURNS = 10,
    SLOWEST_PERCENT = 40,
};

/* Cosines of the angle off the nose. */
static const double FIRES_WITHIN = 32.0 / 36, HITS_WITHIN = 35.0 / 36, CHASES_WITHIN = 22.0 / 36;

typedef struct {
    int burst_beats; /* of pitch in each turn; a pilot at full stick manages 4 */
    int shot_period_beats;
    int firing_range;
    int accuracy_in_256;
    int missile_energy_percent; /* it reaches for a missile at this much energy or less */
    int ecm_reflex_in_256;
} Style;

static const Style *style_of(const Object *ship)
{
    static const Style ships[STYLE_COUNT] = {
        [STYLE_CLASSIC] = {STEERING_BURST_BEATS, 8, 8192, 256, 50, 16},
        [STYLE_GREEN] = {STEERING_BURST_BEATS, 8, 4000, 112, 0, 0},
        [STYLE_VETERAN] = {4, 6, 8192, 224, 50, 32},
        [STYLE_ACE] = {5, 4, 8192, 224, 50, 64},
    };
    static const Style pilots[SKILL_COUNT] = {
        [SKILL_LOW] = {3, 4, 4000, 96, 0, 0},
        [SKILL_MIDDLE] = {4, 4, 6000, 224, 100, 8},
        [SKILL_HIGH] = {5, 2, 7000, 160, 100, 48},
    };
    return ship->pilot ? &pilots[ship->pilot->skill] : &ships[ship->brain.style];
}

int dogfight_ecm_reflex(const Object *ship)
{
    return style_of(ship)->ecm_reflex_in_256;
}

/* A Thargoid launches Thargons instead of missiles. */
static void try_missile(Bubble *bubble, Object *ship, Object *target)
{
    int threshold = object_max_energy(ship) * style_of(ship)->missile_energy_percent / 100;
    if (!target->pilot || ship->energy > threshold || !object_near(ship, target, SCANNER_RANGE) ||
        !rng_chance(&bubble->rng, *missiles_aboard(ship) * MISSILE_ODDS_IN_256) ||
        ecm_running_near(bubble, ship))
        return;
    if (ship->type != TYPE_THARGOID)
        missiles_launch(bubble, ship, target);
    else if (spawn_launch(bubble, ship, TYPE_THARGON))
        ship->brain.missiles--;
}

static int shot_period(const Object *ship)
{
    int period = style_of(ship)->shot_period_beats;
    if (!ship->pilot)
        return period;
    LaserKind laser = ship->pilot->commander.lasers[VIEW_FRONT];
    return max_int(period, laser_spec(laser)->beats_between_shots);
}

/* The aim needed is far looser than a pilot's, because AI steering is too coarse to use a pilot's
 * sights. */
static void try_laser(Bubble *bubble, Object *ship, Object *target)
{
    const Style *style = style_of(ship);
    Vec3 seen = frame_point_in(&ship->mover.pose, object_position(target));
    double alignment = vec_normalize(seen).z;
    if (!vec_in_box(seen, style->firing_range) || alignment < FIRES_WITHIN)
        return;
    ship->brain.idle_turns = 0;
    bool hits = alignment >= HITS_WITHIN && rng_chance(&bubble->rng, style->accuracy_in_256);
    lasers_fire_at(bubble, ship, target, hits);
}

/* Slows down by one unit, but not below SLOWEST_PERCENT of its top speed. */
static void ease_off(Object *ship)
{
    int top = object_spec(ship->type)->max_speed * LISTED_SPEED_STEPS;
    steering_accelerate(ship, ship->mover.motion.speed > top * SLOWEST_PERCENT / 100 ? -1 : 1);
}

static Vec3 velocity_per_beat(const Object *object)
{
    return vec_scale(object->mover.pose.nose, mover_speed(&object->mover) / BEATS_PER_SECOND);
}

static bool too_close(const Object *ship, const Object *target, Vec3 to_target)
{
    Vec3 approach = vec_sub(velocity_per_beat(ship), velocity_per_beat(target));
    double closing = vec_dot(approach, vec_normalize(to_target));
    return closing > 0 && vec_length(to_target) < BREAK_OFF_RANGE + closing * REACTION_BEATS;
}

static void swerve(Object *ship, Vec3 to_target)
{
    /* The bias settles a target that is dead ahead, where rounding would otherwise choose. */
    bool above = frame_direction_in(&ship->mover.pose, to_target).y > 1;
    ship->mover.motion.pitch = above ? SWERVE_BEATS : -SWERVE_BEATS;
    ship->mover.motion.roll = 0;
    ship->brain.run_out_turns = RUN_OUT_TURNS;
    ship->brain.idle_turns = 0;
}

static void run_out(Bubble *bubble, Object *ship, Vec3 to_target)
{
    Brain *brain = &ship->brain;
    brain->run_out_turns = vec_length(to_target) > RUN_OUT_RANGE ? 0 : brain->run_out_turns - 1;
    steering_accelerate(ship, 3);
    if (vec_dot(ship->mover.pose.nose, to_target) > 0)
        return; /* not past it yet */
    ship->mover.motion.roll = steering_either_way(&bubble->rng, 2 * JINK_BEATS);
    ship->mover.motion.pitch = steering_either_way(&bubble->rng, JINK_BEATS);
}

/* Turns towards the target, or away from it with a chance that rises as aggression falls. There is
 * no other rule for fleeing. */
static void run_in(Bubble *bubble, Object *ship, Vec3 to_target)
{
    if (rng_chance(&bubble->rng, LONG_ROLL_IN_256)) {
        int beats = rng_between(&bubble->rng, LONG_ROLL_BEATS_MIN, TURN_FOREVER - 1);
        ship->mover.motion.roll = steering_either_way(&bubble->rng, beats);
    }
    int nerve_in_256 = 2 * (2 * ship->brain.aggression + ship->brain.has_ecm);
    bool closing = rng_chance(&bubble->rng, nerve_in_256);
    double alignment = steering_aim(bubble, ship, vec_scale(to_target, closing ? 1 : -1),
                                    style_of(ship)->burst_beats);
    bool lined_up = closing && alignment >= HITS_WITHIN && vec_length(to_target) < RUN_OUT_RANGE;
    if (alignment >= CHASES_WITHIN && !lined_up)
        steering_accelerate(ship, 3);
    else
        ease_off(ship);
}

/* Returns whether the ship is pulling out of the fight, to let the rest of its pack take over. */
static bool withdrawing(Object *ship)
{
    Brain *brain = &ship->brain;
    if (brain->withdraws && ship->energy < object_max_energy(ship) / 2) {
        brain->withdraws = false;
        brain->withdrawal_turns = WITHDRAWAL_TURNS;
    }
    if (brain->withdrawal_turns == 0)
        return false;
    brain->withdrawal_turns--;
    ship->energy += object_max_energy(ship) / 2 / WITHDRAWAL_TURNS;
    return true;
}

static void manoeuvre(Bubble *bubble, Object *ship, const Object *target)
{
    Brain *brain = &ship->brain;
    Vec3 to_target = vec_sub(object_position(target), object_position(ship));
    bool circling = vec_length(to_target) < RUN_OUT_RANGE && ++brain->idle_turns > PATIENCE_TURNS;
    if (withdrawing(ship))
        steering_towards(bubble, ship, vec_scale(to_target, -1));
    else if (brain->run_out_turns > 0)
        run_out(bubble, ship, to_target);
    else if (circling || too_close(ship, target, to_target))
        swerve(ship, to_target);
    else
        run_in(bubble, ship, to_target);
    ship->changed = bubble->tick;
}

void dogfight_beat(Bubble *bubble, Object *ship, Object *target, bool deciding)
{
    bool shooting = tick_on_beat(bubble->tick, shot_period(ship), ship->self.slot);
    if (!shooting && !deciding)
        return;
    if ((ship->brain.roles & ROLE_TRADER) && rng_chance(&bubble->rng, TRADER_DITHERS_IN_256))
        return;
    if (damage_forbidden(ship->pilot, target) == NOTICE_NONE) {
        if (deciding)
            try_missile(bubble, ship, target);
        if (shooting)
            try_laser(bubble, ship, target);
    }
    if (deciding)
        manoeuvre(bubble, ship, target);
}
