/* A bubble is one simulated region of space, with all the objects in it.
 *
 * It is stored in the frame of player 1, the pilot who has flown in it longest: they sit at the
 * origin and the universe turns around them. That gives them no advantage, because no rule depends
 * on the stored axes. Each test is either a sphere, or is made in the frame of the ship that it
 * concerns. Fixed positions are given relative to the anchor, which is the system's own origin.
 *
 * A bubble is a function of its seed and its pilots' inputs. It touches no clock, file or
 * socket. */
#pragma once

#include <stddef.h>

#include "common/base/rng.h"
#include "common/rules/career/galaxy_event.h"
#include "common/rules/career/hard_rules.h"
#include "common/rules/career/house_rules.h"
#include "common/rules/career/play_rules.h"
#include "server/world/event.h"
#include "server/world/pilot.h"
#include "server/world/place.h"

typedef struct {
    /* Match rules: pilots collide with each other, and each may have only one missile in flight. */
    bool match;
    bool
        own_hulls; /* without it, every ship in a match has the classic Cobra's handling and size */
    bool cover;    /* rocks and stations stop lasers */
    bool long_fuses;          /* a pilot's ship burns for PILOT_FUSE_TICKS */
    int overload;             /* a laser does its damage to a pilot this many more times */
    int16_t protection_ticks; /* after a launch */

    bool encounters;    /* whether traffic, pirates and police turn up */
    bool busy_stations; /* a departure is tried every few seconds, not once a minute */
    bool wreckage;      /* see wreckage.h */
    PvpRule pvp;
    int novice_points; /* with fewer, a commander is left out of fights between pilots */
    PlayRules play;
    HardRules hard;
    Piracy piracy;

    /* Each of these puts back a rule of 1984 that Unbound changed. */
    bool hunters_always_hostile;
    bool missiles_kill_outright;
    bool fixed_spawn_spots;
} BubbleRules;

/* See sweep.h. */
typedef struct {
    Vec3 at; /* relative to the anchor */
    Slot slot;
} SweepEntry;

typedef struct Bubble {
    uint32_t id; /* unique in this run of the server */
    BubbleRules rules;
    Place place;
    RegistrationSequence registrations; /* of its AI ships */
    Rng rng;
    Tick tick;
    Pose anchor; /* the system's unmoving origin and axes, in player 1's frame */

    Object **objects; /* by slot; an Object never moves in memory */
    SweepEntry *sweep;
    int slot_count, slot_capacity, sweep_count;
    uint32_t serials;

    Event *events; /* since the last scene was published */
    int event_count, event_capacity;
} Bubble;

/* Visits each object that is not a wreck. The loop's body may add and remove objects. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be put in brackets */
#define FOR_EACH_OBJECT(object, bubble)                                       \
    for (int object##_cursor = 0; object##_cursor == 0; object##_cursor = -1) \
        for (Object * object; (object = bubble_next(bubble, &object##_cursor));)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The cursor is not read from the last object, so the CPU can fetch several objects at a time. */
static inline Object *bubble_next(const Bubble *bubble, int *cursor)
{
    while (*cursor < bubble->slot_count) {
        Object *object = bubble->objects[(*cursor)++];
        if (object_present(object))
            return object;
    }
    return NULL;
}

/* The government by which pirates behave here. */
static inline Government bubble_pirates_government(const Bubble *bubble)
{
    return bubble->rules.piracy == PIRACY_RIFE ? GOVERNMENT_ANARCHY
                                               : bubble->place.system.government;
}

/* Whether `object` may search the whole bubble on this tick. That is every tick in a small bubble
 * and less often in a crowd, so that the total cost grows linearly with the number of objects. */
static inline bool bubble_search_due(const Bubble *bubble, const Object *object)
{
    enum { OBJECTS_A_TICK = 128 };
    return (bubble->tick + object->self.slot) % (1 + bubble->slot_count / OBJECTS_A_TICK) == 0;
}

/* Whether a pilot's ship looks over its surroundings on this tick, for jobs, sites and prizes. That
 * is about four times a second, and less often in a crowd. */
static inline bool bubble_survey_due(const Bubble *bubble, const Object *ship)
{
    enum { PERIOD_BEATS = 4, OBJECTS_A_PERIOD = 128 };
    return tick_on_beat(bubble->tick, PERIOD_BEATS * (1 + bubble->slot_count / OBJECTS_A_PERIOD),
                        ship->self.slot);
}

Bubble *bubble_create(uint32_t id, BubbleRules rules, uint64_t seed, Tick now);
void bubble_destroy(Bubble *bubble);

/* Hundreds of bubbles do not fit in the CPU's cache. Call this shortly before one's tick. */
void bubble_prefetch(const Bubble *bubble);

/* Adds an object at rest, with its type's energy and roles. `pose` is in the stored frame.
 * Returns NULL when the bubble is full. */
Object *bubble_add(Bubble *bubble, ObjectType type, const Pose *pose);

/* Takes an object out without an explosion. Its pilot, if any, is no longer in flight. */
void bubble_remove(Bubble *bubble, Object *object);

/* The object, unless it has gone or is a wreck. */
Object *bubble_find(const Bubble *bubble, ObjectRef ref);

/* A pilot's ship, which may be a wreck; NULL when they are not in flight. */
Object *pilot_ship(const Pilot *pilot);

/* Puts a pilot in flight in a fresh ship, protected. `pose` is relative to the anchor. */
Object *bubble_launch(Bubble *bubble, Pilot *pilot, ObjectType looks, const Pose *pose, int speed);

Pose bubble_from_anchor(const Bubble *bubble, const Pose *pose);
Pose bubble_to_anchor(const Bubble *bubble, const Pose *pose);

/* The event's object, type and pilot are filled in from `object`. */
void bubble_add_event(Bubble *bubble, const Object *object, Event event);

/* Does nothing unless a human flies `ship`. */
void bubble_notify(Bubble *bubble, const Object *ship, Notice notice);

/* The same, but at most once every few seconds. It is for failures that can repeat on every
 * tick. */
void bubble_notify_throttled(Bubble *bubble, const Object *ship, Notice notice);

/* `ship` is a pilot's. */
void bubble_report(Bubble *bubble, const Object *ship, WorkNews news);

/* Takes a pilot out of their bubble. An intact ship is removed; a wreck stays until it expires. */
void bubble_withdraw(Pilot *pilot);
