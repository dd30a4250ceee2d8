#include "server/world/spawn.h"

#include "server/world/debris.h"
#include "server/world/grudge.h"
#include "server/world/steering.h"

enum {
    SPAWN_SLOTS = SLOT_COUNT / 2,
    LAUNCH_AGGRESSION = 56,
    STATION_LAUNCH_DISTANCE = 192,
    STATION_LAUNCH_SPEED = 32,
    EXPIRY_PERIOD_BEATS = 32,
};

Object *spawn_object(Bubble *bubble, ObjectType type, const Pose *pose)
{
    Object *object = bubble_add(bubble, type, pose);
    if (!object)
        return NULL;
    if (object->self.slot >= SPAWN_SLOTS) {
        bubble_remove(bubble, object);
        return NULL;
    }
    object->registration = registration_sequence_next(&bubble->registrations);
    return object;
}

Object *spawn_launch(Bubble *bubble, const Object *parent, ObjectType type)
{
    bool from_station = object_kind(parent->type) == KIND_STATION;
    Pose pose = parent->mover.pose;
    if (from_station)
        pose.position = vec_along(pose.position, pose.nose, STATION_LAUNCH_DISTANCE);
    Object *ship = spawn_object(bubble, type, &pose);
    if (!ship)
        return NULL;

    ship->parent = parent->self;
    ship->brain.on = true;
    ship->brain.has_ecm = object_armed(ship);
    ship->brain.aggression = type == TYPE_THARGON ? AGGRESSION_MAX : LAUNCH_AGGRESSION;
    grudge_inherit(ship, parent);
    steering_accelerate(ship, from_station ? STATION_LAUNCH_SPEED
                                           : parent->mover.motion.speed / LISTED_SPEED_STEPS);
    return ship;
}

Vec3 spawn_scattered_spot(uint8_t r, uint8_t q)
{
    int across = q % 32, up = r / 8;
    int x = 256 * across + r, y = 256 * up + q;
    return (Vec3){r & 1 ? -x : x, r & 2 ? -y : y, 256 * (79 - across - up + (r >> 2 & 1))};
}

static bool near_a_pilot(const Bubble *bubble, const Object *object)
{
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->pilot && object_near(object, ship, LOCAL_RANGE))
            return true;
    return false;
}

/* A mission target stays only while its own hunter is near, because nobody else may hurt it. A
 * job's cast passes to a wingmate instead. */
static bool still_wanted(const Bubble *bubble, const Object *object)
{
    if (debris_expired(bubble, object))
        return false;
    if (!object_is_mission_target(object) || object->job_id != 0)
        return near_a_pilot(bubble, object);
    const Object *hunter = bubble_find(bubble, object->hunter);
    return hunter && object_near(object, hunter, LOCAL_RANGE);
}

void spawn_remove_expired(Bubble *bubble)
{
    FOR_EACH_OBJECT (object, bubble) {
        if (!tick_on_beat(bubble->tick, EXPIRY_PERIOD_BEATS, object->self.slot) || object->pilot ||
            object->life != LIFE_ALIVE || !object_is_loose(object->type))
            continue;
        object->age_beats += EXPIRY_PERIOD_BEATS;
        if (!still_wanted(bubble, object))
            bubble_remove(bubble, object);
    }
}
