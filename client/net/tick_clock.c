#include "client/net/tick_clock.h"

#include <math.h>

#include "common/base/util.h"

enum { SAMPLES_REMEMBERED = 30 };

static const double SPREADS_OF_MARGIN = 2.5;
static const double STEERING_PER_S = 3; /* share of the error removed */
static const double NUDGE_MAX = 0.1;    /* share of the clock's rate */
static const double FAR_OFF_TICKS =
    12; /* a bigger error would take too long to correct gradually */
static const double FAR_AHEAD_NUDGE = 0.5;

void tick_clock_start(TickClock *clock, Tick tick, double now_s, bool leading, double round_trip_s)
{
    double lead = leading ? round_trip_s * TICKS_PER_SECOND + 1 : 0;
    *clock = (TickClock){.leading = leading, .present = (double)tick + lead, .now_s = now_s};
    clock->offset = clock->present - now_s * TICKS_PER_SECOND;
}

void tick_clock_sample(TickClock *clock, Tick tick, double at_s)
{
    double error = (double)tick - at_s * TICKS_PER_SECOND - clock->offset;
    /* One stall says little about the link, so each sample's effect is limited. */
    if (clock->samples > 0)
        error = clamp(error, -FAR_OFF_TICKS, FAR_OFF_TICKS);
    clock->samples = min_int(clock->samples + 1, SAMPLES_REMEMBERED);
    clock->offset += error / clock->samples;
    if (clock->samples > 1)
        clock->spread += (fabs(error) - clock->spread) / clock->samples;
}

static double margin_ticks(const TickClock *clock, bool lossy)
{
    if (!clock->leading)
        return 0;
    /* An input packet covers two ticks, and the older one must wait for the newer to be sent. */
    return (TICKS_PER_SNAPSHOT - 1) + SPREADS_OF_MARGIN * clock->spread +
           (lossy ? TICKS_PER_SNAPSHOT : 0);
}

void tick_clock_advance(TickClock *clock, double now_s, Tick newest_snapshot, bool lossy)
{
    double elapsed_s = fmax(now_s - clock->now_s, 0);
    double elapsed = elapsed_s * TICKS_PER_SECOND;
    double target = now_s * TICKS_PER_SECOND + clock->offset + margin_ticks(clock, lossy);
    double error = target - (clock->present + elapsed);

    /* The clock may leap forward, but never back: a tick's input is sent only once. */
    double nudge = error;
    if (error < FAR_OFF_TICKS) {
        double limit = elapsed * (error < -FAR_OFF_TICKS ? FAR_AHEAD_NUDGE : NUDGE_MAX);
        nudge = clamp(error * fmin(STEERING_PER_S * elapsed_s, 1), -limit, limit);
    }
    clock->now_s = now_s;
    clock->present = clamp(clock->present + elapsed + nudge, (double)newest_snapshot,
                           (double)(newest_snapshot + AHEAD_TICKS_MAX));
}
