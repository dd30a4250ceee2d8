/* Encoded messages that wait to be sent. A message for many players is encoded once, and their
 * queues share it. */
#pragma once

#include "common/rules/flight/tick.h"
#include "proto/messages/message.h"

/* Reference-counted. */
typedef struct {
    int references;
    Extensions extension;
    size_t size;
    uint8_t bytes[];
} EncodedMessage;

/* The caller owns one reference. */
EncodedMessage *encoded_message_create(const Message *message);

/* Gives up a reference. NULL is ignored. */
void encoded_message_release(EncodedMessage *message);

typedef struct {
    EncodedMessage *message;
    Tick due_tick; /* it must not be sent before this */
} QueuedMessage;

/* First in, first out. Starts as all zeros, and holds no memory while it is empty. */
typedef struct {
    QueuedMessage *items; /* a ring */
    int first, count, capacity;
    size_t bytes; /* of the messages in it */
} EncodedQueue;

/* The queue takes a reference of its own. */
void encoded_queue_push(EncodedQueue *queue, EncodedMessage *message, Tick due_tick);

/* The oldest message if it is due by `now`, or NULL. The caller must release it. */
EncodedMessage *encoded_queue_pop(EncodedQueue *queue, Tick now);

void encoded_queue_clear(EncodedQueue *queue);
