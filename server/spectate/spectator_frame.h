/* A programme is all that can be watched at one moment: the scenes, and the roll of pilots. The
 * live one points at the modes' own scenes. The delay buffer keeps copies, for delayed watching. */
#pragma once

#include "proto/messages/watch.h"
#include "server/snapshot/scene.h"

typedef struct {
    PilotId id;
    Watchable pilot;
} WatchEntry;

/* In order of joining. Nobody scrambled is on it. */
typedef struct {
    WatchEntry *entries;
    int count;
} WatchList;

/* What a programme has of one pilot. */
typedef struct {
    PilotId id;
    const WatchEntry *entry; /* NULL if they are not on the roll */
    const ScenePilot *pilot; /* their ship or wreck; NULL if there is none to be watched */
    const Scene *scene;      /* which holds that */
    int place;               /* of that scene, when the programme was indexed */
} WatchedPilot;

typedef struct {
    const Scene **scenes;
    int scene_count;
    WatchList list;
    WatchedPilot *index; /* a hash table by id, since every onlooker asks on every tick */
    int index_size;
} SpectatorFrame;

/* Must follow any change to the scenes or the roll, and come before spectator_frame_find. */
void spectator_frame_index(SpectatorFrame *spectator_frame);
WatchedPilot spectator_frame_find(const SpectatorFrame *spectator_frame, PilotId id);

PilotId watch_list_find(const WatchList *list, const char *name);
