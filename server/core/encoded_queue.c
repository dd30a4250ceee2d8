#include "server/core/encoded_queue.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "proto/codec/limits.h"

enum { FIRST_CAPACITY = 8 };

EncodedMessage *encoded_message_create(const Message *message)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(message, bytes, sizeof bytes);
    assert(size > 0);
    EncodedMessage *encoded = allocate(1, sizeof *encoded + size);
    encoded->references = 1;
    encoded->extension = message_extension(message->type);
    encoded->size = size;
    memcpy(encoded->bytes, bytes, size);
    return encoded;
}

void encoded_message_release(EncodedMessage *message)
{
    if (message && --message->references == 0)
        free(message);
}

static void grow(EncodedQueue *queue)
{
    int capacity = max_int(2 * queue->capacity, FIRST_CAPACITY);
    QueuedMessage *items = allocate(capacity, sizeof *items);
    for (int i = 0; i < queue->count; i++)
        items[i] = queue->items[(queue->first + i) % queue->capacity];
    free(queue->items);
    queue->items = items;
    queue->first = 0;
    queue->capacity = capacity;
}

void encoded_queue_push(EncodedQueue *queue, EncodedMessage *message, Tick due_tick)
{
    if (queue->count == queue->capacity)
        grow(queue);
    queue->items[(queue->first + queue->count++) % queue->capacity] =
        (QueuedMessage){message, due_tick};
    queue->bytes += message->size;
    message->references++;
}

EncodedMessage *encoded_queue_pop(EncodedQueue *queue, Tick now)
{
    if (queue->count == 0 || queue->items[queue->first].due_tick > now)
        return NULL;
    EncodedMessage *message = queue->items[queue->first].message;
    queue->first = (queue->first + 1) % queue->capacity;
    queue->bytes -= message->size;
    if (--queue->count == 0) {
        free(queue->items);
        *queue = (EncodedQueue){0};
    }
    return message;
}

void encoded_queue_clear(EncodedQueue *queue)
{
    while (queue->count > 0)
        encoded_message_release(encoded_queue_pop(queue, INT64_MAX));
}
