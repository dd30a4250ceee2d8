/* The server's record of which objects one client has, and which snapshots are still in flight.
 *
 * Nothing in a snapshot is sent reliably. A departure is repeated until it is acknowledged. When an
 * object's last record turns out to have been lost, the object is treated as long overdue. It is
 * then sent twice, because finding out about another loss would take another round trip. */
#pragma once

#include "proto/snapshot/input_packet.h"
#include "proto/snapshot/snapshot.h"
#include "server/snapshot/scene.h"

enum {
    /* No record may use a slot until the departure of its last object has been acknowledged. */
    TAG_DEPARTING = TAG_MAX + 1,
    DUE_TICKS = 54, /* after this an object is sent, whatever its priority */
    UNKNOWN_AGE_TICKS = 2 * TICKS_PER_SECOND, /* given to objects that are new or were lost */
    SENT_SLOTS_MAX = SNAPSHOT_RECORDS_MAX + SNAPSHOT_BLIPS_MAX,
    HISTORY_SNAPSHOTS = 16, /* half a second; the loss of an older snapshot is not noticed */
};

/* BLOCK_SLOTS slots. There is one of these for every viewer and block, so it is kept small. */
typedef struct {
    Tag tag[BLOCK_SLOTS];
    uint16_t sent[BLOCK_SLOTS]; /* low bits of the tick of its last record */
} ReplicationBlock;

typedef struct {
    Departure departure;
    bool sent;
    Tick first_sent;
} PendingDeparture;

/* The slots that one snapshot carried. */
typedef struct {
    Tick tick;
    int count;
    Slot slots[SENT_SLOTS_MAX];
} SentSnapshot;

/* Starts as all zeros. */
typedef struct {
    Tick tick; /* of the last snapshot */
    ReplicationBlock *blocks;
    PendingDeparture *pending; /* oldest first */
    int block_count, pending_count, pending_capacity;
    SnapshotAck ack;                     /* the newest */
    uint32_t sent_count, resolved_count; /* snapshots sent; known to be received or lost */
    bool receipt_is_new;
    SentSnapshot retries; /* lost objects that the last snapshot sent again */
    SentSnapshot history[HISTORY_SNAPSHOTS];
} Replication;

void replication_free(Replication *replication);
void replication_reset(Replication *replication);

/* Prefetches what the next snapshot will need. selection_prefetch does the blocks. */
void replication_prefetch(const Replication *replication);

/* Begins the snapshot of this scene. */
void replication_begin_snapshot(Replication *replication, const Scene *scene);

/* Whether the client holds the object that the scene has in that slot. */
bool replication_client_has(const Replication *replication, const Scene *scene, Slot slot);

/* Records that the object is in this snapshot. Returns false if it was already. */
bool replication_mark_sent(Replication *replication, const Scene *scene, Slot slot);

/* Queues word that the object which the client has in that slot has gone from view. */
void replication_add_departure(Replication *replication, const Scene *scene, Slot slot);
void replication_list_departures(Replication *replication, Snapshot *snapshot);

/* The receipt is processed when the next snapshot begins, while this memory is in the cache. */
void replication_acknowledge(Replication *replication, SnapshotAck ack);
