/* An empty bubble, in which a test places ships by hand and runs ticks. */
#pragma once

#include "server/world/stages.h"

enum { TEST_WORLD_PILOTS_MAX = 8 };

typedef struct {
    Bubble *bubble;
    Pilot pilots[TEST_WORLD_PILOTS_MAX];
    int pilot_count;
} TestWorld;

TestWorld *test_world_create(BubbleRules rules);
void test_world_destroy(TestWorld *world);

/* A Cobra at its slowest with a military laser in every mount, 3 missiles and an E.C.M.
 * Its place and heading are relative to the anchor. */
Pilot *test_world_add_pilot(TestWorld *world, Vec3 position, Vec3 nose);

Object *test_world_add_object(TestWorld *world, ObjectType type, Vec3 position, Vec3 nose);

/* Presses last for the first tick only. Events pile up in the bubble. */
void test_world_run(TestWorld *world, int ticks);

int test_world_count_events(const TestWorld *world, EventKind kind);
int test_world_count_objects(const TestWorld *world, ObjectType type);
bool test_world_noticed(const TestWorld *world, const Pilot *pilot, Notice notice);
