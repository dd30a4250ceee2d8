/* Builds one client's snapshots. Given a scene and a viewpoint, a Viewer produces the next
 * snapshot, for a pilot and a spectator alike. */
#pragma once

#include "proto/messages/extension.h"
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
    Slot asked; /* the ship whose pilot's name the client has asked for */
    SelectionState selection_state;
    Replication replication;
} Viewer;

void viewer_free(Viewer *viewer);

/* A thousand viewers do not fit in the CPU's cache. Call this shortly before viewer_build. */
void viewer_prefetch(const Viewer *viewer);

/* Fills in everything except the acknowledgement of input. */
void viewer_build(Viewer *viewer, const Viewpoint *viewpoint, Extensions extensions,
                  Snapshot *snapshot);

/* Reads from an input packet which snapshots have arrived, and whose name is wanted. */
void viewer_receive(Viewer *viewer, const InputPacket *packet);

/* The next snapshot starts a new epoch, which makes the client forget every object. */
void viewer_close(Viewer *viewer);
