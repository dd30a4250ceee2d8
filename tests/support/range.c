#include "tests/support/range.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "tests/support/check.h"

static const Vec3 UP = {0, 1, 0};

Range *range_create(BubbleRules rules)
{
    Range *range = allocate(1, sizeof *range);
    range->bubble = bubble_create(1, rules, 1, 0);
    return range;
}

void range_destroy(Range *range)
{
    bubble_destroy(range->bubble);
    free(range);
}

Pilot *range_add_pilot(Range *range, Vec3 position, Vec3 nose)
{
    assert_true(range->pilot_count < RANGE_PILOTS_MAX);
    Pilot *pilot = &range->pilots[range->pilot_count++];
    pilot->id = (PilotId)range->pilot_count;
    for (View view = 0; view < VIEW_COUNT; view++)
        pilot->commander.lasers[view] = LASER_MILITARY;
    pilot->commander.missiles = 3;
    pilot->commander.fittings = FITTING_ECM;
    Pose pose = pose_facing(position, nose, UP);
    bubble_launch(range->bubble, pilot, TYPE_COBRA_MK3, &pose, 1);
    return pilot;
}

Object *range_add_object(Range *range, ObjectType type, Vec3 position, Vec3 nose)
{
    Pose pose = pose_facing(position, nose, UP);
    pose = bubble_from_anchor(range->bubble, &pose);
    return bubble_add(range->bubble, type, &pose);
}

void range_run(Range *range, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        bubble_tick(range->bubble, range->bubble->tick + 1);
        for (int i = 0; i < range->pilot_count; i++)
            range->pilots[i].input.pressed = 0;
    }
}

int range_count_events(const Range *range, EventKind kind)
{
    int count = 0;
    for (int i = 0; i < range->bubble->event_count; i++)
        count += range->bubble->events[i].kind == kind;
    return count;
}

int range_count_objects(const Range *range, ObjectType type)
{
    int count = 0;
    FOR_EACH_OBJECT (object, range->bubble)
        count += object->type == type;
    return count;
}

bool range_noticed(const Range *range, const Pilot *pilot, Notice notice)
{
    for (int i = 0; i < range->bubble->event_count; i++) {
        const Event *event = &range->bubble->events[i];
        if (event->kind == EVENT_NOTICE && event->pilot == pilot->id && event->notice == notice)
            return true;
    }
    return false;
}
