/* The flight step. The server runs it for every object, and a client runs it again to predict.
 *
 * Things move in one of two ways. A piloted ship has a stick that keys push and damping returns.
 * Everything else has the classic turn counters. The state of both is whole numbers, in quarters
 * where a tick needs a quarter of a per-beat figure, so prediction starts from exact values. */
#pragma once

#include "common/rules/flight/frame.h"
#include "common/rules/flight/input.h"
#include "common/rules/flight/tick.h"

enum {
    SPEED_STEPS = TICKS_PER_BEAT, /* steps of Motion.speed in one unit per beat */
    LISTED_SPEED_STEPS = 6,       /* and in one unit of an ObjectSpec's speed */
    STICK_STEPS = TICKS_PER_BEAT, /* steps of a piloted ship's roll or pitch in one classic notch */
    TURN_FOREVER = 127,           /* a turn counter that never runs down */
    TURN_STATION = -128,          /* another, which turns at a station's gentler rate */
    TURN_STATION_1984 = -TURN_FOREVER,
};

/* The unit of a Handling's turn rates, in radians per beat. */
#define TURN_RATE_UNIT_RAD (1.0 / 256)

/* In those units. The original's rate is more than a Python, Boa or Anaconda can roll. */
enum { STATION_SPIN = 6, STATION_SPIN_1984 = 16 };

/* In radians per beat, for a station with this roll counter. */
static inline double station_spin_rad(int roll)
{
    return (roll == TURN_STATION_1984 ? STATION_SPIN_1984 : STATION_SPIN) * TURN_RATE_UNIT_RAD;
}

typedef struct {
    uint8_t top_speed;   /* units per beat */
    uint8_t stick_limit; /* notches either side of centre, at most 127 */
    uint8_t max_roll;    /* 256ths of a radian per beat, with the stick at its limit */
    uint8_t max_pitch;
} Handling;

/* The 1984 Cobra, which every ship in a match flies like. */
#define HANDLING_CLASSIC ((Handling){40, 127, 31, 8})

typedef struct {
    int16_t speed; /* quarter units per beat */
    int16_t roll;  /* piloted: the stick, in quarter notches. Otherwise: beats left to turn */
    int16_t pitch;
} Motion;

/* Advances a piloted ship by one tick. */
void flight_step_piloted(Pose *pose, Motion *motion, const Handling *handling, const Input *input);

/* Advances anything else through `tick`. */
void flight_step_unpiloted(Pose *pose, Motion *motion, Tick tick);

/* Where a piloted ship's stick stands, from -1 to 1. */
static inline double flight_stick_share(int stick, const Handling *handling)
{
    return (double)stick / (handling->stick_limit * STICK_STEPS);
}
