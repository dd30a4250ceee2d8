#include "tests/support/skies.h"

#include "server/snapshot/viewer.h"
#include "server/world/spawn.h"
#include "tests/support/check.h"

Range *skies_create(BubbleRules rules, SystemId system)
{
    Range *range = range_create(rules);
    star_system_furnish(range->bubble, system);
    range->bubble->registrar = registrar_start(&range->bubble->place.system, 0);
    return range;
}

Pilot *skies_add_pilot(Range *range, Vec3 position)
{
    Pilot *pilot = range_add_pilot(range, position, SKIES_AHEAD);
    pilot->commander.system = range->bubble->place.system.id;
    pilot->commander.registration = (Registration){{'A', 'B'}, (uint8_t)(122 + pilot->id)};
    return pilot;
}

Vec3 skies_safe_place(const Range *range, Vec3 offset)
{
    const Bubble *bubble = range->bubble;
    Vec3 station = frame_point_in(&bubble->anchor, object_position(bubble_station(bubble)));
    return vec_add(vec_add(station, (Vec3){-10000, 0, -20000}), offset);
}

void skies_move(const Range *range, Object *object, Vec3 position)
{
    object->mover.pose.position = frame_point_out(&range->bubble->anchor, position);
}

void skies_move_by_station(const Range *range, Object *object, Vec3 place)
{
    object->mover.pose.position =
        frame_point_out(&bubble_station(range->bubble)->mover.pose, place);
}

Object *skies_add_before(Range *range, const Pilot *pilot, ObjectType type, Vec3 offset)
{
    Pose pose = pose_facing(offset, vec_scale(offset, -1), (Vec3){1, 1, 0});
    pose = frame_pose_out(&pilot_ship(pilot)->mover.pose, &pose);
    return spawn_object(range->bubble, type, &pose);
}

void skies_fire(Range *range, Pilot *pilot, int shots)
{
    pilot->systems.gun = (Gun){0};
    pilot->input.held = HELD_FIRE;
    range_run(range, shots * TICKS_PER_BEAT);
    pilot->input.held = 0;
}

void skies_shoot_down(Range *range, Pilot *pilot, Object *victim)
{
    victim->energy = 1;
    if (victim->pilot)
        victim->pilot->systems.fore_shield = victim->pilot->systems.aft_shield = 0;
    skies_fire(range, pilot, 1);
    range_run(range, FUSE_TICKS);
    assert_int_equal(victim->life, LIFE_WRECKED);
}

void skies_clear(Range *range)
{
    for (int slot = 0; slot < range->bubble->slot_count; slot++) {
        Object *object = range->bubble->objects[slot];
        if (!object->pilot && object_is_loose(object->type))
            bubble_remove(range->bubble, object);
    }
    range->bubble->event_count = 0;
}

Object *skies_find(const Range *range, ObjectType type)
{
    FOR_EACH_OBJECT (object, range->bubble)
        if (object->type == type && !object->pilot)
            return object;
    return NULL;
}

const Event *skies_last(const Range *range, const Pilot *pilot, EventKind kind)
{
    for (int i = range->bubble->event_count - 1; i >= 0; i--) {
        const Event *event = &range->bubble->events[i];
        if (event->kind == kind && event->pilot == pilot->id)
            return event;
    }
    return NULL;
}

uint8_t skies_marks(Range *range, const Pilot *viewer, const Object *object)
{
    enum { SNAPSHOTS = 16 }; /* each names only a few objects */
    int events = range->bubble->event_count, marks = -1;
    Scene scene = {0};
    Viewer eyes = {0};
    scene_publish(&scene, range->bubble, range->bubble->tick);
    range->bubble->event_count = events;
    for (int tries = 0; tries < SNAPSHOTS && marks < 0; tries++) {
        Snapshot snapshot;
        viewer_build(&eyes, &(Viewpoint){.scene = &scene, .ship = viewer->ship.slot, .own = true},
                     &snapshot);
        for (int i = 0; i < snapshot.record_count; i++)
            if (snapshot.records[i].slot == object->self.slot)
                marks = snapshot.records[i].marks;
    }
    viewer_free(&eyes);
    scene_free(&scene);
    assert_true(marks >= 0);
    return (uint8_t)marks;
}
