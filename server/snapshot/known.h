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
    DISPATCH_SLOTS_MAX = SNAPSHOT_RECORDS_MAX + SNAPSHOT_BLIPS_MAX,
    DISPATCHES_MAX = 16, /* half a second's; an older one's loss goes unseen */
};

/* So many slots. There is one of these for every viewer and block, so it is kept small. */
typedef struct {
    Tag tag[BLOCK_SLOTS];
    uint16_t sent[BLOCK_SLOTS]; /* low bits of the tick of its last record */
} KnownBlock;

typedef struct {
    Departure departure;
    bool sent;
    Tick first_sent;
} PendingDeparture;

/* What one snapshot named. */
typedef struct {
    Tick tick;
    int count;
    Slot slots[DISPATCH_SLOTS_MAX];
} Dispatch;

/* Starts as all zeros. */
typedef struct {
    Tick tick; /* of the last snapshot */
    KnownBlock *blocks;
    PendingDeparture *pending; /* oldest first */
    int block_count, pending_count, pending_capacity;
    Receipt receipt;                /* the newest */
    uint32_t dispatched, accounted; /* snapshots begun, and those whose fate is known */
    bool receipt_is_new;
    Dispatch retries; /* those in the last snapshot that had been lost */
    Dispatch dispatches[DISPATCHES_MAX];
} Known;

void known_free(Known *known);
void known_forget(Known *known);

/* Asks for the memory that the next snapshot will need, but for the blocks. */
void known_prefetch(const Known *known);

/* Begins the snapshot of this scene. */
void known_begin(Known *known, const Scene *scene);

/* Whether the client holds the object that the scene has in that slot. */
bool known_holds(const Known *known, const Scene *scene, Slot slot);

/* Puts that object in the snapshot. False if it is there already. */
bool known_send(Known *known, const Scene *scene, Slot slot);

/* What the client holds in that slot has left its sky. */
void known_depart(Known *known, const Scene *scene, Slot slot);
void known_list_departures(Known *known, Snapshot *snapshot);

/* It is acted on when the next snapshot begins, which needs the same memory. */
void known_hear(Known *known, Receipt receipt);
