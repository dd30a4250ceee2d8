/* A test world that is a real star system, for tests of encounters, loot and the law. */
#pragma once

#include "server/world/star_system.h"
#include "tests/support/career.h"
#include "tests/support/test_world.h"

#define TEST_SYSTEM_AHEAD ((Vec3){0, 0, 1})
#define TEST_SYSTEM_ASTERN ((Vec3){0, 0, -1})

/* With market byte 0. The anchor's origin is far outside the safe zone. */
TestWorld *test_system_create(BubbleRules rules, SystemId system);

/* As test_world_add_pilot, for a registered commander of this system, facing TEST_SYSTEM_AHEAD. */
Pilot *test_system_add_pilot(TestWorld *world, Vec3 position);

/* A place in the safe zone, well clear of the station and its corridor, plus `offset`. */
Vec3 test_system_safe_place(const TestWorld *world, Vec3 offset);

/* Moves an object to a place relative to the anchor, or to the station. */
void test_system_move(const TestWorld *world, Object *object, Vec3 position);
void test_system_move_by_station(const TestWorld *world, Object *object, Vec3 place);

/* An object at rest, at `offset` in the frame of a pilot's ship and facing back at it. */
Object *test_system_add_before(TestWorld *world, const Pilot *pilot, ObjectType type, Vec3 offset);

/* Holds a pilot's trigger for so many shots of a military laser. */
void test_system_fire(TestWorld *world, Pilot *pilot, int shots);

/* Weakens something in a pilot's sights, shoots it, and waits for it to blow up. */
void test_system_shoot_down(TestWorld *world, Pilot *pilot, Object *victim);

/* Removes ships, debris and other temporary objects, and clears the events. */
void test_system_clear(TestWorld *world);

Object *test_system_find(const TestWorld *world, ObjectType type);

/* The latest event of that kind for that pilot, or NULL. */
const Event *test_system_last(const TestWorld *world, const Pilot *pilot, EventKind kind);

/* The marks that a pilot's snapshot puts on an object. */
uint8_t test_system_marks(TestWorld *world, const Pilot *viewer, const Object *object);
