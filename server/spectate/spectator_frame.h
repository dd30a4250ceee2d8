/* A spectator frame is everything that can be watched at one moment: the scenes, and the list of
 * pilots. The live frame points at the mode's own scenes; the delay buffer keeps copies. */
#pragma once

#include "proto/messages/watch.h"
#include "server/snapshot/scene.h"

typedef struct {
    PilotId id;
    WatchablePilot pilot;
    bool elsewhere; /* on another node, to which a spectator must be handed over */
} WatchEntry;

/* In order of joining. It holds only pilots who are public. */
typedef struct {
    WatchEntry *entries;
    int count;
} WatchList;

/* What a frame knows about one pilot. */
typedef struct {
    PilotId id;
    const WatchEntry *entry; /* NULL if they are not on the list */
    const ScenePilot *pilot; /* their ship or wreck; NULL if there is none to be watched */
    const Scene *scene;      /* the one that `pilot` is in */
    int scene_index;         /* of that scene, at the time when the frame was indexed */
} WatchedPilot;

typedef struct {
    const Scene **scenes;
    int scene_count;
    WatchList list;
    WatchedPilot *index; /* a hash table by id, since every spectator looks one up on every tick */
    int index_size;
} SpectatorFrame;

/* Call it after any change to the scenes or the list, before spectator_frame_find. */
void spectator_frame_index(SpectatorFrame *frame);
WatchedPilot spectator_frame_find(const SpectatorFrame *frame, PilotId id);

PilotId watch_list_find(const WatchList *list, const char *name);
