/* A firing range that is a real star system, for tests of encounters, loot and the law. */
#pragma once

#include "server/world/star_system.h"
#include "tests/support/career.h"
#include "tests/support/range.h"

#define SKIES_AHEAD ((Vec3){0, 0, 1})
#define SKIES_ASTERN ((Vec3){0, 0, -1})

/* With market byte 0. The anchor's origin is far outside the safe zone. */
Range *skies_create(BubbleRules rules, SystemId system);

/* As range_add_pilot, for a registered commander of this system, facing SKIES_AHEAD. */
Pilot *skies_add_pilot(Range *range, Vec3 position);

/* A place in the safe zone, well clear of the station and its corridor, plus `offset`. */
Vec3 skies_safe_place(const Range *range, Vec3 offset);

/* Moves an object to a place relative to the anchor, or to the station. */
void skies_move(const Range *range, Object *object, Vec3 position);
void skies_move_by_station(const Range *range, Object *object, Vec3 place);

/* An object at rest, at `offset` in the frame of a pilot's ship and facing back at it. */
Object *skies_add_before(Range *range, const Pilot *pilot, ObjectType type, Vec3 offset);

/* Holds a pilot's trigger for so many shots of a military laser. */
void skies_fire(Range *range, Pilot *pilot, int shots);

/* Weakens something in a pilot's sights, shoots it, and waits for it to blow up. */
void skies_shoot_down(Range *range, Pilot *pilot, Object *victim);

/* Takes out everything that comes and goes, and forgets all events. */
void skies_clear(Range *range);

Object *skies_find(const Range *range, ObjectType type);

/* The latest event of that kind for that pilot, or NULL. */
const Event *skies_last(const Range *range, const Pilot *pilot, EventKind kind);

/* The marks that a pilot's snapshot puts on an object. */
uint8_t skies_marks(Range *range, const Pilot *viewer, const Object *object);
