/* When ticks are due, and how long they took. Tick n is due n/60 s after the start, however late
 * the ones before it ran, so timer error never adds up. Times are passed in. */
#pragma once

#include <stdint.h>

#include "common/rules/flight/tick.h"

#define NS_PER_MS 1000000
#define NS_PER_SECOND 1000000000

enum {
    CATCH_UP_TICKS_MAX = 6, /* after a longer stall, the other ticks are skipped */
    PACE_RECENT_TICKS = 10 * TICKS_PER_SECOND,
};

typedef struct {
    uint64_t start_ns;
    Tick passed; /* since the start, run or skipped */
    uint64_t ticks_run, ticks_skipped, busy_ns;
    uint64_t recent_ns[PACE_RECENT_TICKS]; /* a ring */
} Pace;

/* Starts, or resumes after being idle. The idle time is not made up, and no tick comes early. */
void pace_resume(Pace *pace, uint64_t now_ns);

/* How many ticks to run now. */
int pace_take_due(Pace *pace, uint64_t now_ns);

/* The time until `ticks` ticks are due. It is at least 1, because a libuv timer that re-arms with 0
 * starves all I/O. */
uint64_t pace_wait_ms(const Pace *pace, int ticks, uint64_t now_ns);

void pace_record(Pace *pace, uint64_t tick_ns);

/* That percentile of the recent ticks' durations. */
double pace_percentile_seconds(const Pace *pace, int percent);
