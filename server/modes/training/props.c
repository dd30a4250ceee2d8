#include "server/modes/training/props.h"

#include "common/rules/flight/approach.h"
#include "server/world/grudge.h"
#include "server/world/missiles.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"

enum { PIRATE_ENERGY = 60, LANE_END = 5000 };

typedef struct {
    ObjectType type;
    Vec3 spot;       /* in the ship's frame */
    int16_t roll;    /* a turn counter */
    unsigned causes; /* bit n: its end by Cause n passes the drill */
} Prop;

static const Prop PROPS[DRILL_COUNT] = {
    [DRILL_AIM] = {TYPE_ASTEROID, {900, 300, 2400}, TURN_FOREVER, 0},
    [DRILL_SCANNER] = {TYPE_PYTHON, {0, 1500, -6000}, 0, 0},
    [DRILL_ROCK] = {TYPE_ASTEROID, {0, 200, 1800}, TURN_FOREVER, ~0u},
    [DRILL_PIRATE] = {TYPE_COBRA_MK1, {0, 300, 6000}, 0, ~0u},
    [DRILL_MISSILE] = {TYPE_KRAIT, {0, 200, 2400}, TURN_FOREVER, 1u << CAUSE_MISSILE},
    [DRILL_ECM] = {TYPE_KRAIT, {0, 500, 9000}, 0, 1u << CAUSE_ECM},
};

static void reset_scene(Bubble *bubble, Object *ship)
{
    Pilot *pilot = ship->pilot;
    FOR_EACH_OBJECT (other, bubble)
        if (!other->pilot && !object_is_landmark(other->type))
            bubble_remove(bubble, other);
    ship->energy = pilot->systems.fore_shield = pilot->systems.aft_shield = GAUGE_MAX;
    pilot->systems.protected_ticks = 0;
    pilot->commander.missiles = STARTING_KIT_CLASSIC.missiles;
}

/* The pirate attacks at once, and starts with little energy so that it is easy to kill. */
static void make_pirate_attack(Object *pirate, const Object *ship)
{
    pirate->energy = PIRATE_ENERGY;
    pirate->brain = (Brain){.on = true, .aggression = AGGRESSION_MAX, .roles = ROLE_HOSTILE};
    pirate->target = ship->self;
    grudge_declare(pirate, ship);
}

static ObjectRef launch_missile(Bubble *bubble, Object *launcher, Object *ship)
{
    launcher->brain.missiles = 1;
    missiles_launch(bubble, launcher, ship);
    FOR_EACH_OBJECT (missile, bubble)
        if (missile->type == TYPE_MISSILE)
            return missile->self;
    return (ObjectRef){0};
}

ObjectRef props_set(Object *ship, Drill drill)
{
    Bubble *bubble = ship->pilot->bubble;
    const Prop *prop = &PROPS[drill];
    reset_scene(bubble, ship);
    if (prop->type == TYPE_NONE)
        return (ObjectRef){0};

    const Pose *own = &ship->mover.pose;
    Vec3 spot = frame_point_out(own, prop->spot);
    Pose pose = pose_facing(spot, vec_sub(own->position, spot), own->roof);
    Object *object = spawn_object(bubble, prop->type, &pose);
    if (!object) /* it counts as lost, so the scene is set again */
        return (ObjectRef){0};
    object->brain = (Brain){0};
    object->mover.motion.roll = prop->roll;
    ship->mover.motion = (Motion){0}; /* so that it is where the lesson says */
    if (drill == DRILL_PIRATE)
        make_pirate_attack(object, ship);
    return drill == DRILL_ECM ? launch_missile(bubble, object, ship) : object->self;
}

static bool docking_spoilt(const Object *ship, const Scene *scene)
{
    const Object *station = bubble_station(ship->pilot->bubble);
    if (!station)
        return false;
    for (int i = 0; i < scene->event_count; i++)
        if (scene->events[i].kind == EVENT_HIT && scene->events[i].pilot == ship->pilot->id)
            return true;
    Pose seen = frame_pose_in(&ship->mover.pose, &station->mover.pose);
    return approach_ship_place(&seen).z < 0 || !object_near(ship, station, LANE_END) ||
           ship->pilot->systems.law.station_hostile;
}

static bool out_of_missiles(const Pilot *pilot)
{
    return pilot->commander.missiles == 0 && !bubble_find(pilot->bubble, pilot->systems.missile);
}

PropVerdict props_judge(const Object *ship, Drill drill, ObjectRef prop, const Scene *scene)
{
    if (drill == DRILL_DOCKING)
        return docking_spoilt(ship, scene) ? PROP_SPOILT : PROP_WAITING;
    if (PROPS[drill].type == TYPE_NONE)
        return PROP_WAITING;
    for (int i = 0; i < scene->event_count; i++) {
        const Event *event = &scene->events[i];
        if (event->kind == EVENT_DESTROYED && ref_equal(event->object, prop) &&
            (PROPS[drill].causes >> event->blow.cause & 1))
            return PROP_DEALT_WITH;
    }
    const Object *object = bubble_find(ship->pilot->bubble, prop);
    bool lost = !object || !object_near(object, ship, SCANNER_RANGE);
    return lost || (drill == DRILL_MISSILE && out_of_missiles(ship->pilot)) ? PROP_SPOILT
                                                                            : PROP_WAITING;
}
