/* Cuts a client's snapshots down to the few nearest objects, before its rollback sees them. A
 * headless client then predicts so little that one core can run a thousand. */
#pragma once

#include "proto/snapshot/snapshot.h"

enum { THINNER_OBJECTS_MAX = 16 };

/* Starts as all zeros but for `limit`. */
typedef struct {
    int limit; /* up to THINNER_OBJECTS_MAX; 0 leaves snapshots as they are */
    uint8_t epoch;
    int count;
    struct KeptObject {
        Slot slot;
        double distance_squared; /* at its last record; 0 for a landmark, which is always kept */
    } kept[THINNER_OBJECTS_MAX];
} SnapshotThinner;

/* Drops blips and the records of distant objects, and adds a departure for each object that is no
 * longer kept. `context` is the SnapshotThinner. */
void snapshot_thin(void *context, Snapshot *snapshot);
