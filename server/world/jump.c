#include "server/world/jump.h"

#include "common/base/sphere.h"
#include "common/rules/flight/autopilot.h"
#include "server/world/course.h"
#include "server/world/encounters.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"
#include "server/world/tactics.h"

enum {
    JUMP_LENGTH = 65536,
    SHORTEST_JUMP = 500,
    BODY_LOCK_1984 = 2 * JUMP_LENGTH, /* a box, of which only the half ahead counts */
    JUMP_REACH = 64 * JUMP_LENGTH,    /* from the anchor */
    RECOVERY_TICKS = TICKS_PER_SECOND / 2,
};

static bool is_junk(ObjectType type)
{
    return (type >= TYPE_ESCAPE_POD && type <= TYPE_TRANSPORTER) || type == TYPE_ROCK_HERMIT;
}

/* Pilots and their missiles lock a jump only as they always do, or one could strand another. */
static Notice mass_lock_by(const Object *other, const Object *ship)
{
    Vec3 seen = frame_point_in(&ship->mover.pose, object_position(other));
    ObjectKind kind = object_kind(other->type);
    if (object_is_body(other->type) && seen.z >= 0 && vec_in_box(seen, BODY_LOCK_1984))
        return kind == KIND_SUN ? NOTICE_JUMP_SUN : NOTICE_JUMP_PLANET;
    if (other->pilot || other->owner != NO_PILOT || !object_near(ship, other, LOCAL_RANGE))
        return NOTICE_NONE;
    if (kind == KIND_MISSILE)
        return NOTICE_JUMP_MISSILE;
    return object_is_loose(other->type) && !is_junk(other->type) ? NOTICE_JUMP_HOSTILE
                                                                 : NOTICE_NONE;
}

/* Names the station before a ship, and a ship before a planet. */
static Notice mass_lock(const Bubble *bubble, const Object *ship)
{
    if (in_safe_zone(bubble, ship))
        return NOTICE_JUMP_STATION;
    Notice cause = NOTICE_NONE;
    FOR_EACH_OBJECT (other, bubble) {
        Notice lock = mass_lock_by(other, ship);
        if (lock != NOTICE_NONE)
            cause = lock; /* the bodies have the first slots */
    }
    return cause;
}

static Notice interference(const Bubble *bubble, const Object *ship)
{
    if (bubble->place.kind != PLACE_SYSTEM)
        return NOTICE_JUMP_WITCHSPACE;
    if (ship->pilot->systems.pilot_hit_ticks > 0)
        return NOTICE_JUMP_UNDER_FIRE;
    FOR_EACH_OBJECT (other, bubble) {
        Vec3 seen = frame_point_in(&ship->mover.pose, object_position(other));
        if (vec_in_box(seen, SCANNER_RANGE) && tactics_hostile_to(other, ship->pilot))
            return other->type == TYPE_MISSILE ? NOTICE_JUMP_MISSILE : NOTICE_JUMP_HOSTILE;
    }
    return bubble->rules.hard.mass_lock ? mass_lock(bubble, ship) : NOTICE_NONE;
}

typedef struct {
    double length;
    Notice limit; /* what keeps it from being longer */
} JumpPlan;

static void stop_short(JumpPlan *plan, const Object *ship, const Object *of, int clearance,
                       Notice why)
{
    double run =
        sphere_entry_distance(frame_point_in(&ship->mover.pose, object_position(of)), clearance);
    if (run < plan->length)
        *plan = (JumpPlan){run, why};
}

static JumpPlan plan_jump(const Bubble *bubble, const Object *ship)
{
    const Pose *pose = &ship->mover.pose;
    Vec3 home = frame_point_in(pose, bubble->anchor.position);
    if (home.z < JUMP_LENGTH && vec_length(home) > JUMP_REACH)
        return (JumpPlan){0, NOTICE_JUMP_DEEP_SPACE};

    JumpPlan plan = {JUMP_LENGTH, NOTICE_NONE};
    const Place *place = &bubble->place;
    stop_short(&plan, ship, bubble_find(bubble, place->planet), JUMP_BODY_CLEARANCE,
               NOTICE_JUMP_PLANET);
    stop_short(&plan, ship, bubble_find(bubble, place->sun), JUMP_BODY_CLEARANCE, NOTICE_JUMP_SUN);
    stop_short(&plan, ship, bubble_station(bubble), JUMP_STATION_CLEARANCE, NOTICE_JUMP_STATION);
    return plan;
}

Notice jump_refusal(const Bubble *bubble, const Object *ship)
{
    Notice blocked = interference(bubble, ship);
    if (blocked != NOTICE_NONE || course_of_jump(bubble, ship) != SITE_NONE)
        return blocked;
    JumpPlan plan = plan_jump(bubble, ship);
    return plan.length < SHORTEST_JUMP ? plan.limit : NOTICE_NONE;
}

/* The pilot's ship if it is alive and its drive has recovered, or else NULL. */
static Object *ready_ship(const Pilot *pilot)
{
    Object *ship = pilot_ship(pilot);
    return ship && ship->life == LIFE_ALIVE && pilot->systems.navigation.jump_ticks == 0 ? ship
                                                                                         : NULL;
}

static bool refuse(Object *ship, Notice why)
{
    if (why != NOTICE_NONE)
        bubble_notify(ship->pilot->bubble, ship, why);
    return why != NOTICE_NONE;
}

static void finish_jump(Bubble *bubble, Object *ship)
{
    ship->changed = bubble->tick;
    ship->pilot->systems.navigation.jump_ticks = RECOVERY_TICKS;
    encounters_force_check(ship->pilot);
    bubble_add_event(bubble, ship, (Event){.kind = EVENT_JUMPED});
}

bool jump_in_system(Pilot *pilot)
{
    Object *ship = ready_ship(pilot);
    if (!ship || refuse(ship, jump_refusal(pilot->bubble, ship)))
        return false;
    Pose *pose = &ship->mover.pose;
    Site site = course_of_jump(pilot->bubble, ship);
    if (site != SITE_NONE)
        course_jump(pilot->bubble, ship, site);
    else
        pose->position =
            vec_along(pose->position, pose->nose, plan_jump(pilot->bubble, ship).length);
    finish_jump(pilot->bubble, ship);
    return true;
}

bool jump_alongside(Pilot *pilot, const Object *leader)
{
    Object *ship = ready_ship(pilot);
    if (!ship || refuse(ship, interference(pilot->bubble, ship)))
        return false;
    ship->mover.pose = star_system_alongside(leader, pilot);
    finish_jump(pilot->bubble, ship);
    return true;
}
