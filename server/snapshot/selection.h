/* Chooses which few objects go into a snapshot.
 *
 * An object's priority estimates how wrong it looks on the client by now: it grows with the time
 * since it was last sent, and is higher when it is near, in view, or has changed its controls.
 * Whatever its priority, an object is due after 0.9 s: in a crowd it then goes as a blip. */
#pragma once

#include "server/snapshot/replication.h"

/* In the scene's frame. */
typedef struct {
    Vec3 position, direction;
    Slot ship; /* the one that the viewer is aboard, which gets no record */
    Side side;
} ViewRay;

/* What one choice leaves for the next. Starts as all zeros. */
typedef struct {
    int in_sight;      /* objects */
    float least_score; /* that earned a record */
    int turn;          /* which of a big bubble's blocks are looked at next */
} SelectionState;

typedef struct {
    Slot records[SNAPSHOT_RECORDS_MAX], blips[SNAPSHOT_BLIPS_MAX];
    int record_count, blip_count;
} Selection;

void selection_prefetch(const SelectionState *selection_state, const Replication *replication);

/* Notes the chosen objects as sent, and queues the departure of each that has left the sky. */
void selection_make(Selection *selection, SelectionState *selection_state, Replication *replication,
                    const Scene *scene, const ViewRay *ray);
