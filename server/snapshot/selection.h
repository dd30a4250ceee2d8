/* Interest management: chooses the few objects that go into a snapshot.
 *
 * An object's priority estimates how wrong it looks on the client by now. It grows with the time
 * since the object was last sent, and is higher when the object is near, in view, or has changed
 * its controls. Whatever its priority, an object is due after 0.9 s. In a crowd, a due object is
 * sent as a blip, which is a smaller and rougher record.
 *
 * A big bubble's blocks of slots take turns to be weighed, so that there is a limit to the work for
 * one snapshot, however big the crowd. */
#pragma once

#include "server/snapshot/replication.h"

/* Where a viewer is and which way they look, in the scene's frame. */
typedef struct {
    Vec3 position, direction;
    Slot ship;      /* the one that the viewer is aboard, which gets no record */
    Side side;      /* its members are sent at any range */
    bool spectator; /* in which case only the members who are public are */
} ViewRay;

/* What carries over from one snapshot to the next. Starts as all zeros. */
typedef struct {
    int in_sight;      /* how many objects */
    float least_score; /* the lowest that was given a record */
    int turn;          /* which of a big bubble's blocks are looked at next */
    Slot favourite;    /* the likeliest opponent there, who does not have to wait for a turn */
} SelectionState;

typedef struct {
    Slot records[SNAPSHOT_RECORDS_MAX], blips[SNAPSHOT_BLIPS_MAX];
    int record_count, blip_count;
} Selection;

void selection_prefetch(const SelectionState *selection_state, const Replication *replication);

/* Marks the chosen objects as sent, and queues a departure for each that has gone from view. */
void selection_make(Selection *selection, SelectionState *selection_state, Replication *replication,
                    const Scene *scene, const ViewRay *ray);
