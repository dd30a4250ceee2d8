#include "server/core/throttle.h"

#include <math.h>

enum {
    QUEUE_TICKS = 8, /* more than jitter, or a spectator's wait between reports, would add */
    SILENCE_TICKS = TICKS_PER_SECOND,
    SNAPSHOTS_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_SNAPSHOT,
};

static const double WITHHELD_MAX = 0.8; /* a cockpit's record of hits spans the gap that leaves */
static const double KEPT_ON_QUEUE = 0.7;
static const double REGAINED_PER_SNAPSHOT = 0.05 / SNAPSHOTS_PER_SECOND;

static double withheld_at(const Throttle *throttle, Tick now)
{
    bool silent = throttle->timing && now - throttle->timed_from > SILENCE_TICKS;
    return silent ? WITHHELD_MAX : throttle->withheld;
}

bool throttle_allows(Throttle *throttle, Tick snapshot_tick, Tick now)
{
    throttle->withheld = fmax(throttle->withheld - REGAINED_PER_SNAPSHOT, 0);
    throttle->owed += withheld_at(throttle, now);
    if (throttle->owed >= 1) {
        throttle->owed--;
        return false;
    }
    /* A spectator's time can go back, and then the one being timed might never be passed. */
    if (!throttle->timing || tick_expand(throttle->timed_snapshot, snapshot_tick) > snapshot_tick) {
        throttle->timing = true;
        throttle->timed_snapshot = (uint16_t)snapshot_tick;
        throttle->timed_from = now;
    }
    return true;
}

/* No ticks pass while the server is stalled, so the answer that it wakes to seems quicker than the
 * link could ever be. A best time counts only when it is made twice running. */
static void note_lag(Throttle *throttle, Tick lag_ticks)
{
    Tick twice = lag_ticks > throttle->last_lag_ticks ? lag_ticks : throttle->last_lag_ticks;
    if (throttle->timings < 2 || twice < throttle->best_lag_ticks)
        throttle->best_lag_ticks = twice;
    throttle->timings += throttle->timings < 2;
    throttle->last_lag_ticks = lag_ticks;
}

void throttle_acknowledge(Throttle *throttle, Receipt receipt, Tick now)
{
    Tick later_by =
        tick_expand(receipt.newest, throttle->timed_snapshot) - throttle->timed_snapshot;
    if (!throttle->timing || later_by < 0)
        return;
    throttle->timing = false;
    Tick lag_ticks = now - throttle->timed_from - later_by;
    if (lag_ticks < 0)
        return;
    note_lag(throttle, lag_ticks);
    if (lag_ticks <= throttle->best_lag_ticks + QUEUE_TICKS)
        return;
    throttle->withheld = fmin(1 - (1 - throttle->withheld) * KEPT_ON_QUEUE, WITHHELD_MAX);
    /* If sending so little has not helped, it was no queue: the route has become longer. */
    if (throttle->withheld == WITHHELD_MAX)
        throttle->best_lag_ticks = lag_ticks;
}

double throttle_rate(const Throttle *throttle, Tick now)
{
    return SNAPSHOTS_PER_SECOND * (1 - withheld_at(throttle, now));
}
