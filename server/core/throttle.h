/* Leaves out snapshots that a client's link has no room for.
 *
 * A full link shows as a queue: snapshots take longer to be acknowledged than they did at best.
 * Loss alone is no sign of that, and sending less would only make it worse. Priorities keep growing
 * while a snapshot is left out, so those that go still hold what matters most. */
#pragma once

#include "proto/snapshot/input_packet.h"

/* Starts as all zeros. */
typedef struct {
    double withheld; /* the share of snapshots */
    double owed;     /* what that has added up to */

    /* One snapshot at a time is timed until it is acknowledged. */
    bool timing;
    int timings;             /* finished, counted as far as 2 */
    uint16_t timed_snapshot; /* its own tick, which for a delayed spectator is an old one */
    Tick timed_from, last_lag_ticks, best_lag_ticks;
} Throttle;

/* Asked each time that a snapshot is due. */
bool throttle_allows(Throttle *throttle, Tick snapshot_tick, Tick now);

void throttle_acknowledge(Throttle *throttle, Receipt receipt, Tick now);

/* How many snapshots a second it is letting through. */
double throttle_rate(const Throttle *throttle, Tick now);
