#include "server/core/throttle.h"

#include <math.h>

enum {
    QUEUE_TICKS = 8, /* extra lag that means a queue: more than jitter or slow replies add */
    SILENCE_TICKS = TICKS_PER_SECOND,
    SNAPSHOTS_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_SNAPSHOT,
};

/* Any longer gap between snapshots would outlast the history of hits that each one carries. */
static const double SKIP_SHARE_MAX = 0.8;
static const double KEPT_ON_QUEUE = 0.7;
static const double REGAINED_PER_SNAPSHOT = 0.05 / SNAPSHOTS_PER_SECOND;

static double skip_share_at(const Throttle *throttle, Tick now)
{
    bool silent = throttle->timing && now - throttle->timed_from > SILENCE_TICKS;
    return silent ? SKIP_SHARE_MAX : throttle->skip_share;
}

bool throttle_allows(Throttle *throttle, Tick snapshot_tick, Tick now)
{
    throttle->skip_share = fmax(throttle->skip_share - REGAINED_PER_SNAPSHOT, 0);
    throttle->skip_credit += skip_share_at(throttle, now);
    if (throttle->skip_credit >= 1) {
        throttle->skip_credit--;
        return false;
    }
    /* A spectator's view can jump back in time. The snapshot being timed might then never be
     * acknowledged, so timing starts again. */
    if (!throttle->timing || tick_expand(throttle->timed_snapshot, snapshot_tick) > snapshot_tick) {
        throttle->timing = true;
        throttle->timed_snapshot = (uint16_t)snapshot_tick;
        throttle->timed_from = now;
    }
    return true;
}

/* No ticks pass while the server is stalled, so the first reply afterwards looks faster than the
 * link can be. A best time therefore counts only when it is measured twice in a row. */
static void record_lag(Throttle *throttle, Tick lag_ticks)
{
    Tick worse_of_two = lag_ticks > throttle->last_lag_ticks ? lag_ticks : throttle->last_lag_ticks;
    if (throttle->timings < 2 || worse_of_two < throttle->best_lag_ticks)
        throttle->best_lag_ticks = worse_of_two;
    throttle->timings += throttle->timings < 2;
    throttle->last_lag_ticks = lag_ticks;
}

void throttle_acknowledge(Throttle *throttle, SnapshotAck ack, Tick now)
{
    Tick later_by = tick_expand(ack.newest, throttle->timed_snapshot) - throttle->timed_snapshot;
    if (!throttle->timing || later_by < 0)
        return;
    throttle->timing = false;
    Tick lag_ticks = now - throttle->timed_from - later_by;
    if (lag_ticks < 0)
        return;
    record_lag(throttle, lag_ticks);
    if (lag_ticks <= throttle->best_lag_ticks + QUEUE_TICKS)
        return;
    throttle->skip_share = fmin(1 - (1 - throttle->skip_share) * KEPT_ON_QUEUE, SKIP_SHARE_MAX);
    /* If the lag stays at the lowest rate, the cause is a longer route and not a queue. */
    if (throttle->skip_share == SKIP_SHARE_MAX)
        throttle->best_lag_ticks = lag_ticks;
}

double throttle_rate(const Throttle *throttle, Tick now)
{
    return SNAPSHOTS_PER_SECOND * (1 - skip_share_at(throttle, now));
}
