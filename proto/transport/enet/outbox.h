/* Finished datagrams that wait to be sent together. The system's sending code and the game's own
 * would push each other out of the CPU's cache if they took turns for every one. */
#pragma once

#include <enet/enet.h>

#include "proto/transport/transport.h"

enum { OUTBOX_DATAGRAMS_MAX = 128, OUTBOX_BYTES = 32 * 1024 };

/* Starts as all zeros. */
typedef struct {
    int count;
    size_t used_bytes;
    struct {
        ENetAddress to;
        size_t size;
    } datagrams[OUTBOX_DATAGRAMS_MAX];
    uint8_t bytes[OUTBOX_BYTES];
} Outbox;

static inline bool outbox_has_room(const Outbox *outbox, size_t size)
{
    return outbox->count < OUTBOX_DATAGRAMS_MAX && size <= OUTBOX_BYTES - outbox->used_bytes;
}

/* Returns where the caller must write the datagram. */
uint8_t *outbox_add(Outbox *outbox, ENetAddress to, size_t size);

void outbox_send(Outbox *outbox, ENetSocket socket, TransportCounters *counters);
