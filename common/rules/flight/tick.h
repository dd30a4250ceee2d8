/* Game time. Motion advances every tick; jobs that the 1984 game ran once per pass of its main
 * loop run every beat. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Signed, so that ticks subtract, and wide enough never to wrap. */
typedef int64_t Tick;

enum {
    TICKS_PER_SECOND = 60,
    TICKS_PER_BEAT = 4,
    BEATS_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_BEAT,
    TICKS_PER_SNAPSHOT = 2,
};

static inline bool tick_starts_beat(Tick tick)
{
    return tick % TICKS_PER_BEAT == 0;
}

/* True on the first tick of one beat in every `period`; `phase` says which one. */
static inline bool tick_on_beat(Tick tick, int period, int phase)
{
    return tick_starts_beat(tick) && tick / TICKS_PER_BEAT % period == phase % period;
}
