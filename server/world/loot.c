#include "server/world/loot.h"

#include "server/world/damage.h"
#include "server/world/debris.h"
#include "server/world/incidents.h"
#include "server/world/law.h"
#include "server/world/prizes.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"
#include "server/world/steering.h"

enum { JETTISON_ASTERN = 96, DRIFT_SPEED_MAX = 15, SPLINTER_KINDS = 4, MINED_PRIZES = 2 };

/* The object spins but keeps its course, so that it can be chased and scooped. */
static Object *spawn_debris(Bubble *bubble, ObjectType type, const Pose *pose, PilotId owner)
{
    debris_make_room(bubble, owner);
    Object *object = spawn_object(bubble, type, pose);
    if (object) {
        object->owner = owner;
        steering_accelerate(object, rng_between(&bubble->rng, 0, DRIFT_SPEED_MAX));
        object->mover.motion.roll = steering_either_way(&bubble->rng, TURN_FOREVER);
    }
    return object;
}

static Object *scatter_one(Bubble *bubble, const Object *from, ObjectType type)
{
    Pose pose = pose_facing((Vec3){0}, rng_direction(&bubble->rng), (Vec3){0, 1, 0});
    pose = frame_pose_out(&from->mover.pose, &pose);
    return spawn_debris(bubble, type, &pose, from->pilot ? from->pilot->id : NO_PILOT);
}

static void scatter(Bubble *bubble, const Object *from, ObjectType type, int count)
{
    for (int i = 0; i < count; i++)
        scatter_one(bubble, from, type);
}

static int draw_count(Rng *rng, const Object *victim)
{
    return rng_chance(rng, 128) ? rng_below(rng, 256) & object_spec(victim->type)->max_canisters
                                : 0;
}

/* Only the novice can scoop a novice's canister, and only during this flight. Otherwise anybody
 * could collect the starting cash of one new commander after another. */
static void fill(const Bubble *bubble, Object *canister, const Object *ship, Good good)
{
    canister->cargo = good;
    if (law_is_novice(bubble, ship->pilot))
        canister->reserved_for = ship->self;
}

static void spill(Bubble *bubble, const Object *ship)
{
    uint8_t *cargo = ship->pilot->commander.cargo;
    int spilled = 0;
    for (Good good = 0; good_takes_space(good); good++) {
        for (; cargo[good] > 0 && spilled < SPILL_CANISTERS_MAX; cargo[good]--, spilled++) {
            Object *canister = scatter_one(bubble, ship, TYPE_CANISTER);
            if (canister)
                fill(bubble, canister, ship, good);
        }
    }
}

void loot_drop(Bubble *bubble, Object *victim)
{
    const Blow *blow = &victim->fatal_blow;
    if (victim->pilot) {
        if (blow_is_weapon(blow) && blow->by != NO_PILOT)
            spill(bubble, victim);
    } else if (victim->type == TYPE_ASTEROID && victim->cargo_units > 0) {
        if (blow->cause == CAUSE_LASER)
            prizes_drop(bubble, victim, TYPE_SPLINTER,
                        blow->laser == LASER_MINING ? MINED_PRIZES : 1);
    } else if (victim->type == TYPE_ASTEROID && blow->laser == LASER_MINING) {
        scatter(bubble, victim, TYPE_SPLINTER, rng_below(&bubble->rng, SPLINTER_KINDS));
    } else if (blow->cause == CAUSE_LASER && victim->owner == NO_PILOT && !bubble->rules.match) {
        scatter(bubble, victim, TYPE_ALLOY_PLATE, draw_count(&bubble->rng, victim));
        scatter(bubble, victim, TYPE_CANISTER, draw_count(&bubble->rng, victim));
    }
}

bool loot_jettison(Pilot *pilot, Good good)
{
    Bubble *bubble = pilot->bubble;
    const Object *ship = pilot_ship(pilot);
    if (!ship || ship->life != LIFE_ALIVE || !voyage_can_jettison(&pilot->commander, good))
        return false;
    Pose pose = frame_of_view(VIEW_REAR);
    pose.position.z = -JETTISON_ASTERN;
    pose = frame_pose_out(&ship->mover.pose, &pose);
    Object *canister = spawn_debris(bubble, TYPE_CANISTER, &pose, pilot->id);
    if (!canister)
        return false;
    fill(bubble, canister, ship, good);
    if (bubble->rules.play.beginners)
        incidents_witness_jettison(bubble, ship);
    return voyage_jettison(&pilot->commander, good, in_safe_zone(bubble, ship));
}

void loot_leave_hull(Bubble *bubble, const Object *ship)
{
    Object *hull = spawn_debris(bubble, ship->type, &ship->mover.pose, ship->pilot->id);
    if (!hull)
        return;
    hull->brain = (Brain){0};
    hull->reserved_for = ship->self;
}

bool loot_scoop(Bubble *bubble, const Object *ship, Object *object)
{
    Commander *commander = &ship->pilot->commander;
    if (object_is_prize(object) || object->marker == MARKER_CASTAWAY)
        return true; /* these are picked up from further off, or not at all */
    bool small_enough = object_kind(object->type) == KIND_CARGO || object->type == TYPE_THARGON;
    if (!small_enough || ship->life != LIFE_ALIVE || !commander_has(commander, FITTING_SCOOPS) ||
        frame_point_in(&ship->mover.pose, object_position(object)).y >= 0)
        return false;
    if (object->reserved_for.serial != 0 && !ref_equal(object->reserved_for, ship->self)) {
        bubble_notify_throttled(bubble, ship, NOTICE_NOVICES_CARGO);
        return true;
    }

    Good good =
        object->owner != NO_PILOT ? object->cargo : voyage_salvage(object->type, &bubble->rng);
    if (voyage_scoop(commander, good)) {
        bubble_add_event(bubble, ship, (Event){.kind = EVENT_SCOOPED, .good = good});
        bubble_remove(bubble, object);
    } else {
        bubble_notify(bubble, ship, NOTICE_HOLD_FULL);
        damage_destroy(object, (Blow){.cause = CAUSE_COLLISION});
    }
    return true;
}
