#include "proto/transport/enet/outbox.h"

#include <assert.h>

uint8_t *outbox_add(Outbox *outbox, ENetAddress to, size_t size)
{
    assert(outbox_has_room(outbox, size));
    outbox->datagrams[outbox->count].to = to;
    outbox->datagrams[outbox->count++].size = size;
    outbox->used_bytes += size;
    return outbox->bytes + outbox->used_bytes - size;
}

void outbox_send(Outbox *outbox, ENetSocket socket, TransportCounters *counters)
{
    uint8_t *next = outbox->bytes;
    for (int i = 0; i < outbox->count; i++) {
        ENetBuffer buffer = {.data = next, .dataLength = outbox->datagrams[i].size};
        next += buffer.dataLength;
        int sent = enet_socket_send(socket, &outbox->datagrams[i].to, &buffer, 1);
        counters->socket_errors += sent < 0;
        counters->packets_out += sent > 0;
        counters->bytes_out += sent > 0 ? (size_t)sent : 0;
    }
    outbox->count = 0;
    outbox->used_bytes = 0;
}
