/* The client's estimate of the present, in server ticks.
 *
 * A pilot runs just far enough ahead that their inputs reach the server before the ticks that they
 * are stamped with. A watcher has no inputs, and runs level with the snapshots. Either way the
 * clock is steered by running a little fast or slow, so that motion stays smooth. */
#pragma once

#include "common/rules/flight/tick.h"

enum { AHEAD_TICKS_MAX = TICKS_PER_SECOND }; /* past the newest snapshot; the clock stops there */

/* Starts as all zeros. */
typedef struct {
    bool leading; /* ahead of the server, as a pilot's clock is */
    double present;
    double now_s;
    int samples;
    double offset; /* the mean of each sample's tick minus its local time in ticks */
    double spread; /* the mean deviation of samples from that, in ticks */
} TickClock;

/* Starts from a snapshot that has just come. */
void tick_clock_start(TickClock *clock, Tick tick, double now_s, bool leading, double round_trip_s);

/* For a pilot: an input packet sent at `at_s` arrived in time for `tick`.
 * For a watcher: the snapshot of `tick` arrived at `at_s`. */
void tick_clock_sample(TickClock *clock, Tick tick, double at_s);

/* On a lossy link the clock leaves time for a lost input packet to be sent again. */
void tick_clock_advance(TickClock *clock, double now_s, Tick newest_snapshot, bool lossy);
