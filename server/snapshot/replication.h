/* The server's record of which objects one client has, and which snapshots are still in flight.
 *
 * Nothing in a snapshot is sent reliably. A departure is repeated until it is acknowledged. When an
 * object's last record turns out to have been lost, the object goes into the urgent queue. It is
 * then sent twice, because finding out about another loss would take another round trip. */
#pragma once

#include "proto/snapshot/input_packet.h"
#include "proto/snapshot/snapshot.h"
#include "server/snapshot/scene.h"
#include "server/snapshot/slot_queue.h"

enum {
    /* No record may use a slot until the departure of its last object has been acknowledged. */
    TAG_DEPARTING = TAG_MAX + 1,
    UNKNOWN_AGE_TICKS = 2 * TICKS_PER_SECOND, /* given to objects that are new or were lost */
    SENT_SLOTS_MAX = RECORDS_WITH_COMPACT_BLIPS_MAX + COMPACT_BLIPS_MAX,
    HISTORY_SNAPSHOTS = 32, /* a second; the loss of an older snapshot is not noticed */
};

_Static_assert(SNAPSHOT_RECORDS_MAX + PLAIN_BLIPS_MAX <= SENT_SLOTS_MAX, "plain blips fit too");

/* BLOCK_SLOTS slots. There is one of these for every viewer and block, so it is kept small. */
typedef struct {
    Tag tag[BLOCK_SLOTS];
    uint16_t sent[BLOCK_SLOTS];   /* low bits of the tick of its last record */
    uint16_t swerve[BLOCK_SLOTS]; /* how much of the object's swerve the client has allowed for */
} ReplicationBlock;

typedef struct {
    Departure departure;
    bool sent;
    bool repeating; /* it has been in every snapshot since the first */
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
    Tick tick, previous_tick; /* of the last snapshot, and of the one before */
    ReplicationBlock *blocks;
    PendingDeparture *pending; /* oldest first */
    int block_count, pending_count, pending_capacity;
    SnapshotAck ack;                     /* the newest */
    uint32_t sent_count, resolved_count; /* snapshots sent; known to be received or lost */
    bool receipt_is_new;
    SlotQueue urgent;     /* objects that are new to the client, or were lost */
    SlotQueue due;        /* others that must be sent as soon as there is room */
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

/* Any of these objects that were lost will go into the next snapshot too. They are known by their
 * age, so call this before they are marked as sent, and leave out those that are merely late. */
void replication_repeat_lost(Replication *replication, const Slot *slots, int count);

/* Records that these objects are in this snapshot. The client can foresee `foreseen_swerve` more of
 * their swerve, which is negative if it is not even told their velocity. */
void replication_mark_sent(Replication *replication, const Scene *scene, const Slot *slots,
                           int count, int foreseen_swerve);

/* Queues word that the object which the client has in that slot, if any, has gone from view. */
void replication_add_departure(Replication *replication, const Scene *scene, Slot slot);

/* If `sparingly`, a departure is sent once, and repeated only when that turns out to be lost. */
void replication_list_departures(Replication *replication, bool sparingly, Snapshot *snapshot);

/* The receipt is processed when the next snapshot begins, while this memory is in the cache. */
void replication_acknowledge(Replication *replication, SnapshotAck ack);
