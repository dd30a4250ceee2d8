/* The server's memory of what one client holds, and of what is still on its way there.
 *
 * Nothing in a snapshot is sent reliably. A departure is repeated until it is acknowledged, and an
 * object whose last record turns out to have been lost counts as long unsent. It then goes twice,
 * since finding out takes a round trip each time. */
#pragma once

#include "proto/snapshot/input_packet.h"
#include "proto/snapshot/snapshot.h"
#include "server/snapshot/scene.h"

enum {
    /* No record may use a slot until the departure of its last object has been acknowledged. */
    TAG_DEPARTING = TAG_MAX + 1,
    DUE_TICKS = 54, /* after this an object is sent, whatever its priority */
    UNKNOWN_AGE_TICKS = 2 * TICKS_PER_SECOND, /* of what the client lacks, or has missed */
    SENT_SLOTS_MAX = SNAPSHOT_RECORDS_MAX + SNAPSHOT_BLIPS_MAX,
    HISTORY_SNAPSHOTS = 16, /* half a second's; an older one's loss goes unseen */
};

/* So many slots. There is one of these for every viewer and block, so it is kept small. */
typedef struct {
    Tag tag[BLOCK_SLOTS];
    uint16_t sent[BLOCK_SLOTS]; /* low bits of the tick of its last record */
} ReplicationBlock;

typedef struct {
    Departure departure;
    bool sent;
    Tick first_sent;
} PendingDeparture;

/* What one snapshot named. */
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
    Receipt receipt;                     /* the newest */
    uint32_t sent_count, resolved_count; /* snapshots begun, and those whose fate is known */
    bool receipt_is_new;
    SentSnapshot retries; /* those in the last snapshot that had been lost */
    SentSnapshot history[HISTORY_SNAPSHOTS];
} Replication;

void replication_free(Replication *replication);
void replication_reset(Replication *replication);

/* Asks for the memory that the next snapshot will need, but for the blocks. */
void replication_prefetch(const Replication *replication);

/* Begins the snapshot of this scene. */
void replication_begin_snapshot(Replication *replication, const Scene *scene);

/* Whether the client holds the object that the scene has in that slot. */
bool replication_client_has(const Replication *replication, const Scene *scene, Slot slot);

/* Puts that object in the snapshot. False if it is there already. */
bool replication_mark_sent(Replication *replication, const Scene *scene, Slot slot);

/* What the client holds in that slot has left its sky. */
void replication_add_departure(Replication *replication, const Scene *scene, Slot slot);
void replication_list_departures(Replication *replication, Snapshot *snapshot);

/* It is acted on when the next snapshot begins, which needs the same memory. */
void replication_acknowledge(Replication *replication, Receipt receipt);
