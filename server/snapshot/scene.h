/* A scene is a read-only copy of one tick of one bubble: every object's pose, controls and looks,
 * and the tick's events. It has no pointers into the bubble, so it can be kept after the bubble
 * moves on. Every snapshot is built from a scene. */
#pragma once

#include "server/world/bubble.h"
#include "server/world/privacy.h"

/* How the objects in one slot have moved, in the anchor's frame. Its swerve adds up the size of
 * every change of velocity, and LEAP_SWERVE for a jump. The difference between two readings says
 * how far an object may be from where a straight line would have taken it. */
typedef struct {
    Vec3 position, velocity; /* units, and units per second */
    double swerve;
} Trail;

enum { LEAP_SWERVE = 16000 };

typedef struct {
    uint32_t serial; /* 0 for an empty slot */
    ObjectType type;
    bool wrecked;
    uint8_t fuse_ticks;  /* until it blows up; 0 unless it is doomed */
    bool hostile_to_all; /* hostile to every pilot who is not on its side */
    uint8_t marks;       /* those that are the same for every viewer */
    int16_t pilot_index; /* in the scene's `pilots`, or NO_PILOT_INDEX */
    PilotId quarry;      /* the pilot whom it is chasing */
    bool holds_grudge;
    PilotId grudges[GRUDGES_MAX];
    uint8_t fired_on; /* bit n: it has shot at the pilot of grudge n */
    bool truce;       /* its pilot can neither hurt nor be hurt by other pilots */
    Slot hunter;      /* only this ship and its side can hurt it; SLOT_NONE for most */
    Mover mover;      /* in player 1's frame */
    Trail trail;
} SceneObject;

enum { NO_PILOT_INDEX = -1 };

typedef struct {
    PilotId id;
    Slot slot;
    Side side;
    bool bot;
    bool scrambled; /* read it through scene_pilot_known_to */
    char name[NAME_SIZE];
    Cockpit cockpit;
} ScenePilot;

/* Applies server/world/privacy.h. A NULL `observer` is the public. */
static inline bool scene_pilot_known_to(const ScenePilot *subject, const ScenePilot *observer)
{
    return privacy_reveals((PrivacyKey){subject->id, subject->side, subject->scrambled},
                           observer
                               ? (PrivacyKey){observer->id, observer->side, observer->scrambled}
                               : PRIVACY_PUBLIC);
}

/* A shortened serial number, which tells an object from the previous one in its slot. */
typedef uint16_t Tag;
enum { TAG_NONE = 0, TAG_MAX = UINT16_MAX - 1 };

static inline Tag tag_of(uint32_t serial)
{
    return serial == 0 ? TAG_NONE : (Tag)(1 + serial % TAG_MAX);
}

enum { BLOCK_SLOTS = 32, BLOCKS_MAX = (SLOT_COUNT + 1) / BLOCK_SLOTS };

/* A bit for each slot of a block. */
typedef uint32_t SlotSet;

static inline SlotSet slot_set_of(Slot slot)
{
    return (SlotSet)1 << slot % BLOCK_SLOTS;
}

/* What priority.c needs to know about BLOCK_SLOTS slots. Its loop runs many times for every
 * snapshot, so this is a structure of arrays, which the compiler can vectorise. */
typedef struct {
    float x[BLOCK_SLOTS], y[BLOCK_SLOTS], z[BLOCK_SLOTS];
    float steady_ticks[BLOCK_SLOTS]; /* since its controls last changed */
    Side side[BLOCK_SLOTS];
    Side public_side[BLOCK_SLOTS]; /* NO_SIDE for a pilot who is hidden from the public */
    uint16_t swerve[BLOCK_SLOTS];  /* the low bits of its trail's */
    Tag tag[BLOCK_SLOTS];          /* 0, like all the rest, for an empty slot or a wreck */
    SlotSet present, landmarks;
} PositionBlock;

static inline int blocks_for(int slot_count)
{
    return (slot_count + BLOCK_SLOTS - 1) / BLOCK_SLOTS;
}

typedef struct {
    uint32_t bubble_id;
    Tick tick;
    bool paused;
    Pose anchor;

    SceneObject *objects; /* by slot */
    PositionBlock *positions;
    ScenePilot *pilots;
    Event *events;
    int slot_count, pilot_count, event_count;
    int slot_capacity, event_capacity;
} Scene;

/* Overwrites `scene`, which starts as all zeros, and takes over the bubble's events. A bubble that
 * was not run through `tick` is published as paused. */
void scene_publish(Scene *scene, Bubble *bubble, Tick tick);

/* Call it shortly before scene_publish, where many scenes take turns in the CPU's cache. */
void scene_prefetch(const Scene *scene);

void scene_free(Scene *scene);

/* NULL when that pilot has no ship, not even a wreck, in the scene. */
const ScenePilot *scene_find_pilot(const Scene *scene, PilotId id);
