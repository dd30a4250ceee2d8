/* Interest management: chooses the few objects that go into a snapshot.
 *
 * The objects with the highest priority get records. Whatever its priority, an object is also due
 * after about 0.9 s, and then waits in a queue for room. In a crowd it is sent as a blip, which is
 * a smaller and rougher record. With compact blips, one in view is due as soon as it has strayed.
 *
 * The work for one snapshot has a limit, however big the crowd: a few blocks of slots take their
 * turn to be weighed, and only the viewer's favourites are weighed every time. */
#pragma once

#include "server/snapshot/priority.h"

enum { FAVOURITES_MAX = 12 };

typedef struct {
    Slot slot;
    float weight;
} Favourite;

/* What carries over from one snapshot to the next. Starts as all zeros. */
typedef struct {
    int turn;              /* the block that is weighed next */
    int in_sight;          /* how many objects there were on the last lap of the blocks */
    int in_sight_this_lap; /* so far */
    float least_priority;  /* the lowest that was given a record */
    int favourite_count;
    Favourite favourites[FAVOURITES_MAX]; /* the weightiest of those that have had records */
} SelectionState;

typedef struct {
    int count;
    Slot slots[COMPACT_BLIPS_MAX];
} BlipSlots;

typedef struct {
    int record_count;
    Slot records[SNAPSHOT_RECORDS_MAX];
    bool compact; /* the blips are to be fine and coarse ones, rather than plain */
    BlipSlots fine_blips, blips;
} Selection;

void selection_prefetch(const SelectionState *selection_state, const Replication *replication);

/* Marks the chosen objects as sent, and queues a departure for each that has gone from view.
 * `tracking` says that the client has EXTENSION_TRACKING. */
void selection_make(Selection *selection, SelectionState *selection_state, Replication *replication,
                    const Scene *scene, const Eye *eye, bool tracking);
