/* A first-in, first-out queue of packets. All zeros is an empty queue. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "proto/link/channel.h"

typedef struct QueuedPacket {
    struct QueuedPacket *next;
    Channel channel;
    size_t size;
    uint8_t bytes[];
} QueuedPacket;

typedef struct {
    QueuedPacket *first, *last;
    int count;
    size_t memory_bytes;
} PacketQueue;

void packet_queue_push(PacketQueue *queue, Channel channel, const uint8_t *bytes, size_t size);

/* The oldest packet, for the caller to free, or NULL if there is none. */
QueuedPacket *packet_queue_pop(PacketQueue *queue);

void packet_queue_clear(PacketQueue *queue);
