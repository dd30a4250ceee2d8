/* One thing in a bubble: a ship, a missile, a rock, a planet. */
#pragma once

#include "common/rules/career/registration.h"
#include "common/rules/flight/cockpit.h"
#include "common/rules/flight/marker.h"
#include "common/rules/flight/mover.h"
#include "common/rules/flight/notice.h"
#include "common/rules/galaxy/market.h"

typedef struct Pilot Pilot;

/* Identifies a pilot, and is not reused while the server runs. */
typedef uint32_t PilotId;
enum { NO_PILOT = 0 };

/* A weak reference to an object: bubble_find() returns NULL once the object has gone. All zeros
 * refers to nothing. */
typedef struct {
    Slot slot;
    uint32_t serial;
} ObjectRef;

static inline bool ref_equal(ObjectRef a, ObjectRef b)
{
    return a.serial == b.serial;
}

/* One hit, and who is to blame for it. */
typedef struct {
    Cause cause;
    int amount;
    Vec3 from; /* decides which shield takes it */
    PilotId by;
    ObjectRef by_ship; /* that pilot's */
    ObjectType by_type;
    LaserKind laser; /* if a pilot's laser dealt it */
} Blow;

enum { AGGRESSION_MAX = 63, GRUDGES_MAX = 4 };

typedef struct {
    ObjectRef ship; /* a pilot's */
    bool fired;     /* and that pilot has been shot at */
} Grudge;

/* How well an AI ship flies, unless it is a match's AI pilot. */
typedef enum { STYLE_CLASSIC, STYLE_GREEN, STYLE_VETERAN, STYLE_ACE, STYLE_COUNT } FlyingStyle;

/* The state of a ship's AI. A human's ship uses only the grudges, which list whom it has fired
 * on. */
typedef struct {
    bool on;
    bool dormant; /* it comes on when provoked */
    uint8_t aggression;
    uint8_t roles; /* Role bits */
    uint8_t missiles;
    uint8_t escorts; /* launched so far */
    bool has_ecm;
    FlyingStyle style;
    uint8_t extra_recharge;
    bool withdraws;              /* once, when it has lost half of its energy */
    int withdrawal_turns;        /* left before it comes back */
    int run_out_turns;           /* left before it comes round for another attack */
    int idle_turns;              /* spent close to its target without a shot */
    Grudge grudges[GRUDGES_MAX]; /* the latest first */
} Brain;

typedef enum {
    LIFE_NONE, /* the slot is free */
    LIFE_ALIVE,
    LIFE_DOOMED, /* fatally hit. It may still steer and fire its laser, and do nothing else */
    LIFE_WRECKED,
} Life;

/* Timers count down rather than naming a tick, so that a paused bubble keeps them. What every tick
 * reads comes first, so that it shares few cache lines. */
typedef struct {
    Life life;
    ObjectRef self;
    ObjectType type;
    Mover mover;  /* in player 1's frame */
    Pilot *pilot; /* NULL unless a pilot, human or AI, flies it */
    Tick changed; /* when it last did something that a client could not have predicted */
    int16_t firing_ticks, struck_ticks, ecm_ticks, fuel_ticks, fuse_ticks, wreck_ticks;
    int energy;
    ObjectRef hunter; /* of a mission target: the ship of the pilot whose mission it is */
    ObjectRef target; /* of a missile or an AI ship */
    Brain brain;

    PilotId owner;          /* who launched this missile, filled this canister or left this hull */
    Good cargo;             /* in a pilot's canister, or in anything with cargo_units */
    uint8_t cargo_units;    /* see prizes.h */
    ObjectRef parent;       /* what launched it */
    ObjectRef reserved_for; /* the only ship that may scoop this piece of debris */
    Registration registration;
    int age_beats;
    int full_energy;         /* 0 for its type's */
    int extra_bounty_tenths; /* on top of its type's */
    bool shielded;           /* nothing harms it */
    uint32_t job_id;         /* of the job that it was spawned for, or 0 */
    MarkerKind marker;
    uint16_t name_seed; /* of a marked object */
    Blow fatal_blow;
} Object;

static inline bool object_present(const Object *object)
{
    return object->life == LIFE_ALIVE || object->life == LIFE_DOOMED;
}

/* Whether it is a ship, a rock or cargo. These are spawned, removed and collided with. */
static inline bool object_is_loose(ObjectType type)
{
    ObjectKind kind = object_kind(type);
    return kind == KIND_SHIP || kind == KIND_ROCK || kind == KIND_CARGO;
}

static inline bool object_is_mission_target(const Object *object)
{
    return object->hunter.serial != 0;
}

static inline bool object_armed(const Object *object)
{
    return object->pilot || object_spec(object->type)->laser_damage > 0;
}

static inline int object_max_energy(const Object *object)
{
    if (object->full_energy > 0)
        return object->full_energy;
    return object->pilot ? GAUGE_MAX : object_spec(object->type)->max_energy;
}

static inline Vec3 object_position(const Object *object)
{
    return object->mover.pose.position;
}

static inline bool object_near(const Object *a, const Object *b, double distance)
{
    return vec_within(object_position(a), object_position(b), distance);
}
