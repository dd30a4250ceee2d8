/* A programme is all that can be watched at one moment: the scenes, and the roll of pilots. The
 * live one points at the modes' own scenes. The reel is a ring of copies, for delayed watching. */
#pragma once

#include "proto/messages/watch.h"
#include "server/view/scene.h"

typedef struct {
    PilotId id;
    Watchable pilot;
} RollEntry;

/* In order of joining. Nobody scrambled is on it. */
typedef struct {
    RollEntry *entries;
    int count;
} Roll;

typedef struct {
    const Scene **scenes;
    int scene_count;
    Roll roll;
} Programme;

/* A pilot's ship or wreck. Both fields are NULL if there is none to be watched. */
typedef struct {
    const Scene *scene;
    const ScenePilot *pilot;
} Sighted;

/* `hint` is the place of the scene to try first, and is left at the one that held them. */
Sighted programme_find(const Programme *programme, PilotId id, int *hint);

const RollEntry *roll_find(const Roll *roll, PilotId id);
PilotId roll_id_of(const Roll *roll, const char *name);

enum { REEL_BYTES_MAX = 256 << 20 };

typedef struct Reel Reel;

Reel *reel_create(int delay_ticks);
void reel_destroy(Reel *reel);

/* Called on every tick. When the scenes are more than the reel has room for, it keeps the first.
 * The roll is copied only if it is `fresh`. */
void reel_turn(Reel *reel, Tick tick, const Programme *live, bool roll_fresh);

/* At least the delay old. It is empty until the reel has turned for that long. */
const Programme *reel_programme(const Reel *reel);
int reel_wait_ticks(const Reel *reel);

size_t reel_bytes(const Reel *reel);
