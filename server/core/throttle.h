/* Congestion control: skips snapshots that a client's link has no room for.
 *
 * A full link builds a queue, so snapshots take longer to be acknowledged than they did at best.
 * Packet loss is not taken as congestion, because sending less would only make the picture worse.
 * Objects' priorities keep growing while snapshots are skipped, so the ones that are sent still
 * hold what matters most. */
#pragma once

#include "proto/snapshot/input_packet.h"

/* Starts as all zeros. */
typedef struct {
    double skip_share;  /* of snapshots, from 0 to 1 */
    double skip_credit; /* grows by that share with each snapshot; at 1, one is skipped */

    /* One snapshot at a time is timed until it is acknowledged. */
    bool timing;
    int timings;             /* how many have finished, counted up to 2 */
    uint16_t timed_snapshot; /* its own tick, which for a delayed spectator is an old one */
    Tick timed_from, last_lag_ticks, best_lag_ticks;
} Throttle;

/* Call it once each time that a snapshot is due. */
bool throttle_allows(Throttle *throttle, Tick snapshot_tick, Tick now);

void throttle_acknowledge(Throttle *throttle, SnapshotAck ack, Tick now);

/* How many snapshots a second it is letting through. */
double throttle_rate(const Throttle *throttle, Tick now);
