#include "server/world/lasers.h"

#include "common/rules/career/refit.h"
#include "server/world/damage.h"
#include "server/world/grudge.h"
#include "server/world/prizes.h"
#include "server/world/sweep.h"

enum {
    BEAM_TICKS = 2 * TICKS_PER_BEAT, /* how long others see one shot */
    AI_BEAM_TICKS = 4 * TICKS_PER_BEAT,
    ARMOURED_DAMAGE = 5,
};

Pose lasers_window(const Object *ship)
{
    return frame_window(&ship->mover.pose, ship->mover.input.view);
}

static bool aimed_at(const Object *ship, const Pose *window, const Object *target)
{
    if (target == ship || object_is_body(target->type) || object_is_prize(target))
        return false;
    /* A missile leaves from just under the gun, and would be shot down at once. */
    if (target->type == TYPE_MISSILE && target->owner == ship->pilot->id)
        return false;
    return laser_in_sights(frame_point_in(window, object_position(target)),
                           object_spec(target->type)->target_radius);
}

const Object *lasers_nearest(const Bubble *bubble, const Object *ship, bool hurtable)
{
    Pose window = lasers_window(ship);
    const Object *nearest = NULL;
    double nearest_range = INFINITY;
    Ray ray = sweep_ray(bubble, &window);
    for (Object *target = ray_next(&ray); target; target = ray_next(&ray)) {
        if (!aimed_at(ship, &window, target) ||
            (hurtable && damage_forbidden(ship->pilot, target) != NOTICE_NONE))
            continue;
        double range = vec_distance(object_position(ship), object_position(target));
        if (range < nearest_range) {
            nearest = target;
            nearest_range = range;
        }
    }
    return nearest;
}

static void show_beam(const Bubble *bubble, Object *ship, int16_t ticks)
{
    if (ship->firing_ticks == 0)
        ship->changed = bubble->tick;
    ship->firing_ticks = ticks;
    if (ship->pilot)
        ship->pilot->systems.protected_ticks = 0;
}

/* A laser does half damage to a pilot, so that fights between pilots last long enough. */
static int damage_to(const Object *target, LaserKind laser)
{
    int power = laser_spec(laser)->power;
    if (target->pilot)
        return power / 2 * (1 + target->pilot->bubble->rules.overload);
    if (object_spec(target->type)->armour == ARMOUR_HEAVY)
        return laser == LASER_MILITARY ? ARMOURED_DAMAGE : 0;
    return power;
}

static bool behind_cover(const Bubble *bubble, const Object *ship, const Object *target)
{
    if (!bubble->rules.cover)
        return false;
    Vec3 from = object_position(ship), line = vec_sub(object_position(target), from);
    Vec3 way = vec_normalize(line);
    FOR_EACH_OBJECT (object, bubble) {
        ObjectKind kind = object_kind(object->type);
        if (object == target || (kind != KIND_ROCK && kind != KIND_STATION))
            continue;
        double along = vec_dot(vec_sub(object_position(object), from), way);
        if (along > 0 && along < vec_length(line) &&
            vec_within(vec_along(from, way, along), object_position(object),
                       object_spec(object->type)->target_radius))
            return true;
    }
    return false;
}

static void strike(Bubble *bubble, Object *ship, Object *target, LaserKind laser)
{
    Notice forbidden = damage_forbidden(ship->pilot, target);
    if (forbidden != NOTICE_NONE) {
        bubble_notify_throttled(bubble, ship, forbidden);
        return;
    }
    Blow blow = blow_from(ship, CAUSE_LASER, damage_to(target, laser));
    blow.laser = laser;
    if (!target->pilot)
        blow.amount += (blow.amount * refit_bonus(&ship->pilot->commander, REFIT_FOCUS) + 50) / 100;
    if (blow.amount == 0)
        bubble_notify_throttled(bubble, ship, NOTICE_LASER_TOO_WEAK);
    ship->pilot->systems.hits |= 1;
    damage_deal(bubble, target, blow);
}

void lasers_operate(Bubble *bubble, Object *ship)
{
    Pilot *pilot = ship->pilot;
    const Input *input = &ship->mover.input;
    LaserKind laser = pilot->commander.lasers[input->view];
    /* An AI pilot's gun only cools here. Its tactics fire it, by lasers_fire_at(). */
    if (!gun_step(&pilot->systems.gun, laser, !pilot->bot && (input->held & HELD_FIRE)))
        return;

    show_beam(bubble, ship, BEAM_TICKS);
    if (ship->energy > 1)
        ship->energy--;
    Pose window = lasers_window(ship);
    Ray ray = sweep_ray(bubble, &window);
    for (Object *target = ray_next(&ray); target; target = ray_next(&ray))
        if (aimed_at(ship, &window, target) && !behind_cover(bubble, ship, target))
            strike(bubble, ship, target, laser);
}

void lasers_fire_at(Bubble *bubble, Object *ship, Object *target, bool hits)
{
    Pilot *pilot = ship->pilot;
    LaserKind laser = pilot ? pilot->commander.lasers[VIEW_FRONT] : LASER_NONE;
    int amount = pilot ? damage_to(target, laser) : object_spec(ship->type)->laser_damage;
    if (amount == 0 || (pilot && !gun_fire(&pilot->systems.gun, laser)))
        return;
    show_beam(bubble, ship, AI_BEAM_TICKS);
    if (target->pilot)
        grudge_declare(ship, target);
    if (hits && !behind_cover(bubble, ship, target))
        damage_deal(bubble, target, blow_from(ship, CAUSE_LASER, amount));
}
