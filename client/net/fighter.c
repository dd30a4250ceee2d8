#include "client/net/fighter.h"

#include "common/base/util.h"

enum {
    HOLD_TICKS_MIN = 6,
    HOLD_TICKS_MAX = 24,
    AIMING_HOLD_TICKS_MAX = 10, /* it reacts faster when the target is nearly lined up */
    COAST_TICKS = 10,           /* simulated after the keys are released, since turns fade slowly */
    CLOSE_RANGE = 1200,
    FAR_RANGE = 2500,
    MISSILE_RANGE = 6000,
    MISSILE_IN_256 = 40,
};

static const double NEARLY_LINED_UP = 0.97;    /* cosine */
static const double TRIGGER_MARGIN = 1.5;      /* target radii */
static const double CURRENT_TARGET_BIAS = 0.6; /* scales the cost of the current target */
static const double TURNING_COST = 3000;       /* units of range that a quarter turn is worth */

bool fighter_is_prey(const Contact *contact)
{
    return object_kind(contact->type) == KIND_SHIP && (contact->marks & MARK_HOSTILE);
}

static const Contact *choose_target(const Fighter *fighter, const ViewState *view_state)
{
    const Contact *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        if (!fighter_is_prey(contact))
            continue;
        Vec3 at = contact->pose.position;
        double cost = vec_length(at) + TURNING_COST * (1 - vec_normalize(at).z);
        cost *= (contact->slot == fighter->target ? CURRENT_TARGET_BIAS : 1) *
                (contact->marks & MARK_PROTECTED ? 2 : 1);
        if (cost < least) {
            least = cost;
            best = contact;
        }
    }
    return best;
}

typedef struct {
    double cost;
    bool on_target; /* at some moment while the keys are held */
} Outcome;

/* A ship pitches four times slower than it rolls, so being off to one side costs more. */
static double aim_cost(Vec3 seen)
{
    Vec3 bearing = vec_normalize(seen);
    return sqrt(2 * fmax(1 - bearing.z, 0)) + 0.5 * fabs(bearing.x);
}

static Outcome try_keys(const ViewState *view_state, const Contact *target, uint16_t keys,
                        int hold_ticks)
{
    Pose pose = POSE_ORIGIN;
    Motion motion = view_state->motion;
    Outcome outcome = {0};
    double radius = TRIGGER_MARGIN * object_spec(target->type)->target_radius;
    for (int tick = 1; tick <= hold_ticks + COAST_TICKS; tick++) {
        Input input = {.held = tick <= hold_ticks ? keys : 0};
        flight_step_piloted(&pose, &motion, &view_state->handling, &input);
        Vec3 ahead = vec_along(target->pose.position, target->pose.nose,
                               target->speed * tick / TICKS_PER_SECOND);
        Vec3 seen = frame_point_in(&pose, ahead);
        outcome.cost += aim_cost(seen);
        outcome.on_target |= tick <= hold_ticks && laser_in_sights(seen, radius);
    }
    return outcome;
}

static uint16_t choose_steering(const ViewState *view_state, const Contact *target, int hold_ticks)
{
    static const uint16_t rolls[] = {0, HELD_ROLL_LEFT, HELD_ROLL_RIGHT};
    static const uint16_t pitches[] = {0, HELD_CLIMB, HELD_DIVE};
    Outcome best = {.cost = INFINITY};
    uint16_t chosen = 0;
    for (int roll = 0; roll < COUNT_OF(rolls); roll++) {
        for (int pitch = 0; pitch < COUNT_OF(pitches); pitch++) {
            uint16_t keys = rolls[roll] | pitches[pitch];
            Outcome outcome = try_keys(view_state, target, keys, hold_ticks);
            if (outcome.cost < best.cost) {
                best = outcome;
                chosen = keys;
            }
        }
    }
    return best.on_target && !(target->marks & MARK_PROTECTED) ? chosen | HELD_FIRE : chosen;
}

static uint16_t choose_presses(Fighter *fighter, const Cockpit *cockpit, double range)
{
    if (cockpit->missiles == 0)
        return 0;
    if (cockpit->missile_state == MISSILE_STOWED)
        return PRESS_ARM_MISSILE;
    bool firing = cockpit->missile_state == MISSILE_LOCKED && range < MISSILE_RANGE &&
                  rng_chance(&fighter->rng, MISSILE_IN_256);
    return firing ? PRESS_FIRE_MISSILE : 0;
}

void fighter_look(Fighter *fighter, const ViewState *view_state)
{
    fighter_attack(fighter, view_state, choose_target(fighter, view_state));
}

void fighter_attack(Fighter *fighter, const ViewState *view_state, const Contact *target)
{
    bool ahead = target && vec_normalize(target->pose.position).z > NEARLY_LINED_UP;
    fighter->ticks_left =
        rng_between(&fighter->rng, HOLD_TICKS_MIN, ahead ? AIMING_HOLD_TICKS_MAX : HOLD_TICKS_MAX);
    fighter->input = (Input){0};
    if (!target)
        return;

    double range = vec_length(target->pose.position);
    fighter->target = target->slot;
    fighter->input.held = choose_steering(view_state, target, fighter->ticks_left);
    if (range < CLOSE_RANGE)
        fighter->input.held |= HELD_SLOWER;
    else if (range > FAR_RANGE && target->pose.position.z > 0)
        fighter->input.held |= HELD_FASTER;
    fighter->input.pressed = choose_presses(fighter, &view_state->cockpit, range);
}

Input fighter_read(void *context)
{
    Fighter *fighter = context;
    Input input = fighter->input;
    fighter->input.pressed = 0;
    fighter->ticks_left--;
    return input;
}
