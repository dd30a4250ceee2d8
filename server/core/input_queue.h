/* Turns one client's reports into exactly one input for each tick.
 *
 * A change that comes early waits for its tick. One that comes late acts at once, and a key that
 * went down and up again meanwhile still gets its tick. No press is lost or doubled. */
#pragma once

#include "proto/snapshot/input_packet.h"

enum { INPUT_QUEUE_SIZE = 64 };

typedef struct {
    Tick tick;
    Input input;
} TimedInput;

/* Starts as all zeros. */
typedef struct {
    TimedInput changes[INPUT_QUEUE_SIZE]; /* a ring */
    int first, count;
    Tick through; /* the client has told us everything up to here */
    Input held;
    uint8_t presses_owed[PRESS_BITS];
} InputQueue;

/* Returns false when the report is too far ahead or too full to be taken. It must not then be
 * acknowledged, so that an honest client sends its changes again. */
bool input_queue_add(InputQueue *queue, const InputPacket *report, Tick now);

Input input_queue_take(InputQueue *queue, Tick tick);
