#include "proto/transport/packet_queue.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

void packet_queue_push(PacketQueue *queue, Channel channel, const uint8_t *bytes, size_t size)
{
    QueuedPacket *packet = allocate(1, sizeof *packet + size);
    packet->channel = channel;
    packet->size = size;
    memcpy(packet->bytes, bytes, size);
    *(queue->first ? &queue->last->next : &queue->first) = packet;
    queue->last = packet;
    queue->count++;
    queue->memory_bytes += sizeof *packet + size;
}

QueuedPacket *packet_queue_pop(PacketQueue *queue)
{
    QueuedPacket *packet = queue->first;
    if (!packet)
        return NULL;
    queue->first = packet->next;
    queue->count--;
    queue->memory_bytes -= sizeof *packet + packet->size;
    return packet;
}

void packet_queue_clear(PacketQueue *queue)
{
    while (queue->first)
        free(packet_queue_pop(queue));
}
