/* Turns one client's input packets into exactly one input for each tick.
 *
 * A change that arrives early waits for its tick. One that arrives late acts at once, and a key
 * that went down and up again meanwhile is still held for one tick. No press is lost or doubled. */
#pragma once

#include "proto/snapshot/input_packet.h"

enum { INPUT_QUEUE_SIZE = 64 };

typedef struct {
    Tick tick;
    Input input;
} TimedInput;

/* Starts as all zeros. */
typedef struct {
    int first, count;
    Tick through; /* the client has told us everything up to here */
    Input held;
    uint8_t pending_presses[PRESS_BITS];  /* for each key; one is applied per tick */
    TimedInput changes[INPUT_QUEUE_SIZE]; /* a ring */
} InputQueue;

/* Returns false if the packet is too far ahead or the queue is full. It must then not be
 * acknowledged, so that the client sends its changes again. */
bool input_queue_add(InputQueue *queue, const InputPacket *packet, Tick now);

Input input_queue_take(InputQueue *queue, Tick tick);
