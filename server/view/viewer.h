/* A viewer is the server's memory of what one client has been told. With a scene and a viewpoint
 * it yields that client's next snapshot, for a pilot and a spectator alike. */
#pragma once

#include "proto/snapshot.h"
#include "server/view/scene.h"

typedef struct {
    const Scene *scene; /* NULL when there is nothing to see */
    Slot ship;          /* the pilot's ship to look out of, or SLOT_NONE for `camera` */
    bool own;           /* the client flies that ship */
    Pose camera;        /* relative to the anchor */
} Viewpoint;

/* No record may use a slot until the departure of its last object has been acknowledged. */
#define SERIAL_DEPARTING UINT32_MAX

/* What the client holds in so many slots. */
typedef struct {
    uint32_t serial[BLOCK_SLOTS]; /* 0 for nothing */
    uint32_t sent[BLOCK_SLOTS];   /* low bits of the tick of its last record */
} KnownBlock;

typedef struct {
    Departure departure;
    bool sent;
    Tick first_sent;
} PendingDeparture;

enum { STRIDE_MAX = 3 };

/* Starts as all zeros. */
typedef struct {
    bool open;
    uint8_t epoch;
    uint32_t bubble_id;
    Tick tick; /* of the last snapshot */

    KnownBlock *known;
    PendingDeparture *pending; /* oldest first */
    int block_count, pending_count, pending_capacity;
    int in_sight;            /* objects, at the last snapshot */
    float least_score;       /* that earned a record then */
    int turn;                /* which of a big bubble's blocks were looked at */
    int cursors[STRIDE_MAX]; /* by turn: where the search for the overdue starts */
    Slot asked;              /* whose name the client wants */
} Viewer;

static inline uint32_t *viewer_serial(const Viewer *viewer, Slot slot)
{
    return &viewer->known[slot / BLOCK_SLOTS].serial[slot % BLOCK_SLOTS];
}

void viewer_free(Viewer *viewer);

/* Fills in all but the acknowledgement of input. `thrift` divides the usual number of records. */
void viewer_build(Viewer *viewer, const Viewpoint *viewpoint, int thrift, Snapshot *snapshot);

/* The client has had the snapshot of this tick, and would like to know who flies in `asked`. */
void viewer_hear(Viewer *viewer, uint16_t snapshot_tick, Slot asked);

/* The next snapshot starts a new epoch. */
void viewer_close(Viewer *viewer);
