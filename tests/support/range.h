/* A firing range: a bare bubble in which a test places ships by hand and runs ticks. */
#pragma once

#include "server/world/stages.h"

enum { RANGE_PILOTS_MAX = 8 };

typedef struct {
    Bubble *bubble;
    Pilot pilots[RANGE_PILOTS_MAX];
    int pilot_count;
} Range;

Range *range_create(BubbleRules rules);
void range_destroy(Range *range);

/* A Cobra at its slowest with a military laser in every mount, 3 missiles and an E.C.M.
 * Its place and heading are relative to the anchor. */
Pilot *range_add_pilot(Range *range, Vec3 position, Vec3 nose);

Object *range_add_object(Range *range, ObjectType type, Vec3 position, Vec3 nose);

/* Presses last for the first tick only. Events pile up in the bubble. */
void range_run(Range *range, int ticks);

int range_count_events(const Range *range, EventKind kind);
int range_count_objects(const Range *range, ObjectType type);
bool range_noticed(const Range *range, const Pilot *pilot, Notice notice);
