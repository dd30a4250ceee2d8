/* A viewer stands for one client's eyes. With a scene and a viewpoint it yields that client's next
 * snapshot, for a pilot and a spectator alike. */
#pragma once

#include "server/snapshot/selection.h"

typedef struct {
    const Scene *scene; /* NULL when there is nothing to see */
    Slot ship;          /* the pilot's ship to look out of, or SLOT_NONE for `camera` */
    bool own;           /* the client flies that ship */
    Pose camera;        /* relative to the anchor */
} Viewpoint;

/* Starts as all zeros. */
typedef struct {
    bool open;
    uint8_t epoch;
    uint32_t bubble_id;
    Slot asked; /* whose name the client wants */
    SelectionState selection_state;
    Replication replication;
} Viewer;

void viewer_free(Viewer *viewer);

/* A thousand viewers' memories do not fit in the cache: call this a viewer ahead of the next. */
void viewer_prefetch(const Viewer *viewer);

/* Fills in all but the acknowledgement of input. */
void viewer_build(Viewer *viewer, const Viewpoint *viewpoint, Snapshot *snapshot);

/* Takes from a report which snapshots have arrived, and whose name is wanted. */
void viewer_receive(Viewer *viewer, const InputPacket *report);

/* The next snapshot starts a new epoch. */
void viewer_close(Viewer *viewer);
