#include "server/instance/pace.h"

#include <stdlib.h>
#include <string.h>

static uint64_t next_due_ns(const Pace *pace)
{
    uint64_t seconds = pace->passed / TICKS_PER_SECOND, ticks = pace->passed % TICKS_PER_SECOND;
    return pace->start_ns + seconds * NS_PER_SECOND + ticks * NS_PER_SECOND / TICKS_PER_SECOND;
}

void pace_resume(Pace *pace, uint64_t now_ns)
{
    if (now_ns > next_due_ns(pace)) {
        pace->start_ns = now_ns;
        pace->passed = 0;
    }
}

int pace_take_due(Pace *pace, uint64_t now_ns)
{
    if (now_ns < next_due_ns(pace))
        return 0;
    uint64_t due = 1 + (now_ns - next_due_ns(pace)) * TICKS_PER_SECOND / NS_PER_SECOND;
    pace->passed += (Tick)due;
    if (due <= CATCH_UP_TICKS_MAX)
        return (int)due;
    pace->ticks_skipped += due - CATCH_UP_TICKS_MAX;
    return CATCH_UP_TICKS_MAX;
}

uint64_t pace_wait_ms(const Pace *pace, int ticks, uint64_t now_ns)
{
    uint64_t due_ns = next_due_ns(pace) + (uint64_t)(ticks - 1) * NS_PER_SECOND / TICKS_PER_SECOND;
    return due_ns > now_ns ? (due_ns - now_ns + NS_PER_MS - 1) / NS_PER_MS : 1;
}

void pace_record(Pace *pace, uint64_t tick_ns)
{
    pace->recent_ns[pace->ticks_run++ % PACE_RECENT_TICKS] = tick_ns;
    pace->busy_ns += tick_ns;
}

static int compare_times(const void *a, const void *b)
{
    uint64_t one = *(const uint64_t *)a, other = *(const uint64_t *)b;
    return (one > other) - (one < other);
}

double pace_percentile_seconds(const Pace *pace, int percent)
{
    size_t count =
        pace->ticks_run < PACE_RECENT_TICKS ? (size_t)pace->ticks_run : PACE_RECENT_TICKS;
    if (count == 0)
        return 0;
    uint64_t sorted[PACE_RECENT_TICKS];
    memcpy(sorted, pace->recent_ns, sizeof sorted);
    qsort(sorted, count, sizeof sorted[0], compare_times);
    size_t rank = (count - 1) * percent / 100;
    return (double)sorted[rank] / NS_PER_SECOND;
}
