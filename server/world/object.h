/* One thing in a bubble: a ship, a missile, a rock, a planet. */
#pragma once

#include "common/cockpit.h"
#include "common/mover.h"
#include "common/notice.h"

typedef struct Pilot Pilot;

/* Names a pilot for as long as the server runs. */
typedef uint32_t PilotId;
enum { NO_PILOT = 0 };

/* Names an object, and stops doing so when the object goes. All zeros names nothing. */
typedef struct {
    Slot slot;
    uint32_t serial;
} Ref;

/* One hit, and who is to blame for it. */
typedef struct {
    Cause cause;
    int amount;
    Vec3 from; /* decides which shield takes it */
    PilotId by;
    ObjectType by_type;
} Blow;

enum { AGGRESSION_MAX = 63, GRUDGES_MAX = 4 };

/* What drives an AI ship. */
typedef struct {
    bool on;
    uint8_t aggression;
    uint8_t roles; /* Role bits */
    uint8_t missiles;
    bool has_ecm;
    PilotId grudges[GRUDGES_MAX]; /* those who have provoked it, the latest first */
} Brain;

typedef enum {
    LIFE_NONE, /* the slot is free */
    LIFE_ALIVE,
    LIFE_DOOMED, /* fatally hit. It may still steer and fire its laser, and do nothing else */
    LIFE_WRECKED,
} Life;

/* Timers count down rather than naming a tick, so that a paused bubble keeps them. */
typedef struct {
    Life life;
    Ref self;
    ObjectType type;
    Mover mover;   /* in player 1's frame */
    Pilot *pilot;  /* NULL unless a pilot, human or AI, flies it */
    PilotId owner; /* who launched it, if it is a missile */
    Ref target;    /* of a missile or an AI ship */
    Brain brain;
    int energy;
    Blow fatal_blow;
    Tick changed; /* when it last did something that a client could not have predicted */
    int16_t firing_ticks, struck_ticks, ecm_ticks, fuel_ticks, fuse_ticks, wreck_ticks;
} Object;

static inline bool object_present(const Object *object)
{
    return object->life == LIFE_ALIVE || object->life == LIFE_DOOMED;
}

static inline Vec3 object_position(const Object *object)
{
    return object->mover.pose.position;
}

static inline bool object_near(const Object *a, const Object *b, double distance)
{
    return vec_within(object_position(a), object_position(b), distance);
}
