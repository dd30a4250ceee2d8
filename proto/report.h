/* An input report: the one unreliable message that a client sends, 30 times a second.
 *
 * It holds the key logger as tick-stamped changes, each repeated until a snapshot acknowledges a
 * report that held it. Between changes the held controls stay as they were and nothing is pressed.
 */
#pragma once

#include "common/input.h"
#include "proto/envelope.h"

enum { REPORT_CHANGES_MAX = 63, CHANGE_AGE_MAX = 255 };

typedef struct {
    uint8_t age; /* ticks before `through` */
    Input input;
} Change;

typedef struct {
    uint8_t number;    /* counts up, and comes back in snapshots */
    uint16_t snapshot; /* the tick of the newest snapshot received */
    uint16_t through;  /* the newest tick that the client has run */
    Slot who;          /* asks for a pilot's name, or SLOT_NONE */
    int change_count;
    Change changes[REPORT_CHANGES_MAX]; /* oldest first */
} Report;

size_t report_encode(Report *report, uint8_t *out, size_t capacity);
bool report_decode(Report *report, const uint8_t *in, size_t size);
