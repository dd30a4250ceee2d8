/* An input packet: the only unreliable message that a client sends, 30 times a second.
 *
 * It holds the key logger as changes stamped with their ticks. Each change is repeated until a
 * snapshot acknowledges a packet that held it. Between changes the held controls stay as they were
 * and nothing is pressed. */
#pragma once

#include "common/rules/flight/input.h"
#include "common/rules/flight/tick.h"
#include "proto/codec/envelope.h"

enum { INPUT_CHANGES_MAX = 63, CHANGE_AGE_MAX = 255, MISSED_BITS = 8 };

typedef struct {
    uint8_t age; /* ticks before `through` */
    Input input;
} InputChange;

/* Which snapshots have arrived. */
typedef struct {
    uint16_t newest; /* low bits of its tick */
    uint8_t missed;  /* bit n: no snapshot came for the ticks 2n + 1 and 2n + 2 before that */
} SnapshotAck;

typedef struct {
    uint8_t number; /* counts up, and snapshots acknowledge it */
    SnapshotAck ack;
    uint16_t through; /* the newest tick that the client has run */
    Slot who;         /* asks for a pilot's name, or SLOT_NONE */
    int change_count;
    InputChange changes[INPUT_CHANGES_MAX]; /* oldest first */
} InputPacket;

/* Bit n of `arrivals` says that a snapshot came for the tick n before the newest. */
SnapshotAck snapshot_ack_make(Tick newest, uint32_t arrivals);

/* Whether the snapshot from `ticks_before` ticks before the newest is known to have arrived. */
bool snapshot_ack_confirms(SnapshotAck ack, Tick ticks_before);

size_t input_packet_encode(InputPacket *packet, uint8_t *out, size_t capacity);
bool input_packet_decode(InputPacket *packet, const uint8_t *in, size_t size);
