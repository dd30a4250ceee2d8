#include "tests/support/test_world.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "tests/support/check.h"

static const Vec3 UP = {0, 1, 0};

TestWorld *test_world_create(BubbleRules rules)
{
    TestWorld *world = allocate(1, sizeof *world);
    world->bubble = bubble_create(1, rules, 1, 0);
    return world;
}

void test_world_destroy(TestWorld *world)
{
    bubble_destroy(world->bubble);
    free(world);
}

Pilot *test_world_add_pilot(TestWorld *world, Vec3 position, Vec3 nose)
{
    assert_true(world->pilot_count < TEST_WORLD_PILOTS_MAX);
    Pilot *pilot = &world->pilots[world->pilot_count++];
    pilot->id = (PilotId)world->pilot_count;
    for (View view = 0; view < VIEW_COUNT; view++)
        pilot->commander.lasers[view] = LASER_MILITARY;
    pilot->commander.missiles = 3;
    pilot->commander.fittings = FITTING_ECM;
    Pose pose = pose_facing(position, nose, UP);
    bubble_launch(world->bubble, pilot, TYPE_COBRA_MK3, &pose, 1);
    return pilot;
}

Object *test_world_add_object(TestWorld *world, ObjectType type, Vec3 position, Vec3 nose)
{
    Pose pose = pose_facing(position, nose, UP);
    pose = bubble_from_anchor(world->bubble, &pose);
    return bubble_add(world->bubble, type, &pose);
}

void test_world_run(TestWorld *world, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        bubble_tick(world->bubble, world->bubble->tick + 1);
        for (int i = 0; i < world->pilot_count; i++)
            world->pilots[i].input.pressed = 0;
    }
}

int test_world_count_events(const TestWorld *world, EventKind kind)
{
    int count = 0;
    for (int i = 0; i < world->bubble->event_count; i++)
        count += world->bubble->events[i].kind == kind;
    return count;
}

int test_world_count_objects(const TestWorld *world, ObjectType type)
{
    int count = 0;
    FOR_EACH_OBJECT (object, world->bubble)
        count += object->type == type;
    return count;
}

bool test_world_noticed(const TestWorld *world, const Pilot *pilot, Notice notice)
{
    for (int i = 0; i < world->bubble->event_count; i++) {
        const Event *event = &world->bubble->events[i];
        if (event->kind == EVENT_NOTICE && event->pilot == pilot->id && event->notice == notice)
            return true;
    }
    return false;
}
