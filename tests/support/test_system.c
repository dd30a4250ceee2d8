#include "tests/support/test_system.h"

#include "server/snapshot/viewer.h"
#include "server/world/spawn.h"
#include "tests/support/check.h"

TestWorld *test_system_create(BubbleRules rules, SystemId system)
{
    TestWorld *world = test_world_create(rules);
    star_system_populate(world->bubble, system);
    world->bubble->registrations = registration_sequence_start(&world->bubble->place.system, 0);
    return world;
}

Pilot *test_system_add_pilot(TestWorld *world, Vec3 position)
{
    Pilot *pilot = test_world_add_pilot(world, position, TEST_SYSTEM_AHEAD);
    pilot->commander.system = world->bubble->place.system.id;
    pilot->commander.registration = (Registration){{'A', 'B'}, (uint8_t)(122 + pilot->id)};
    return pilot;
}

Vec3 test_system_safe_place(const TestWorld *world, Vec3 offset)
{
    const Bubble *bubble = world->bubble;
    Vec3 station = frame_point_in(&bubble->anchor, object_position(bubble_station(bubble)));
    return vec_add(vec_add(station, (Vec3){-10000, 0, -20000}), offset);
}

void test_system_move(const TestWorld *world, Object *object, Vec3 position)
{
    object->mover.pose.position = frame_point_out(&world->bubble->anchor, position);
}

void test_system_move_by_station(const TestWorld *world, Object *object, Vec3 place)
{
    object->mover.pose.position =
        frame_point_out(&bubble_station(world->bubble)->mover.pose, place);
}

Object *test_system_add_before(TestWorld *world, const Pilot *pilot, ObjectType type, Vec3 offset)
{
    Pose pose = pose_facing(offset, vec_scale(offset, -1), (Vec3){1, 1, 0});
    pose = frame_pose_out(&pilot_ship(pilot)->mover.pose, &pose);
    return spawn_object(world->bubble, type, &pose);
}

void test_system_fire(TestWorld *world, Pilot *pilot, int shots)
{
    pilot->systems.gun = (Gun){0};
    pilot->input.held = HELD_FIRE;
    test_world_run(world, shots * TICKS_PER_BEAT);
    pilot->input.held = 0;
}

void test_system_shoot_down(TestWorld *world, Pilot *pilot, Object *victim)
{
    victim->energy = 1;
    if (victim->pilot)
        victim->pilot->systems.fore_shield = victim->pilot->systems.aft_shield = 0;
    test_system_fire(world, pilot, 1);
    test_world_run(world, FUSE_TICKS);
    assert_int_equal(victim->life, LIFE_WRECKED);
}

void test_system_clear(TestWorld *world)
{
    for (int slot = 0; slot < world->bubble->slot_count; slot++) {
        Object *object = world->bubble->objects[slot];
        if (!object->pilot && object_is_loose(object->type))
            bubble_remove(world->bubble, object);
    }
    world->bubble->event_count = 0;
}

Object *test_system_find(const TestWorld *world, ObjectType type)
{
    FOR_EACH_OBJECT (object, world->bubble)
        if (object->type == type && !object->pilot)
            return object;
    return NULL;
}

const Event *test_system_last(const TestWorld *world, const Pilot *pilot, EventKind kind)
{
    for (int i = world->bubble->event_count - 1; i >= 0; i--) {
        const Event *event = &world->bubble->events[i];
        if (event->kind == kind && event->pilot == pilot->id)
            return event;
    }
    return NULL;
}

uint8_t test_system_marks(TestWorld *world, const Pilot *viewer, const Object *object)
{
    enum { SNAPSHOTS = 16 }; /* each names only a few objects */
    int events = world->bubble->event_count, marks = -1;
    Scene scene = {0};
    Viewer eyes = {0};
    scene_publish(&scene, world->bubble, world->bubble->tick);
    world->bubble->event_count = events;
    for (int tries = 0; tries < SNAPSHOTS && marks < 0; tries++) {
        Snapshot snapshot;
        viewer_build(&eyes, &(Viewpoint){.scene = &scene, .ship = viewer->ship.slot, .own = true},
                     EXTENSIONS_ALL, &snapshot);
        for (int i = 0; i < snapshot.record_count; i++)
            if (snapshot.records[i].slot == object->self.slot)
                marks = snapshot.records[i].marks;
    }
    viewer_free(&eyes);
    scene_free(&scene);
    assert_true(marks >= 0);
    return (uint8_t)marks;
}
