#include "common/rules/flight/flight.h"

#include <stdlib.h>

#include "common/base/util.h"

/* Classic notches per beat, which are also quarter notches per tick. */
enum { KEY_PUSH = 14, ROLL_DAMPING = 2, PITCH_DAMPING = 1 };

static const double RATE_UNIT_RAD = TURN_RATE_UNIT_RAD / TICKS_PER_BEAT;
static const double COUNTER_TURN_RAD = 1.0 / 16 / TICKS_PER_BEAT;

static int key_direction(const Input *input, Held negative, Held positive)
{
    return ((input->held & positive) != 0) - ((input->held & negative) != 0);
}

static int16_t move_stick(int stick, int key, int axis, int damping, int limit, uint16_t held)
{
    if (key == 0 && (held & HELD_STICK))
        return (int16_t)(axis * limit / AXIS_MAX);
    if (!(held & HELD_NO_DAMPING))
        stick -= sign_int(stick) * min_int(abs(stick), damping);
    stick += key * KEY_PUSH;
    if (!(held & HELD_NO_RECENTRE) && stick * key < 0)
        stick = 0;
    return (int16_t)clamp_int(stick, -limit, limit);
}

static void advance(Pose *pose, const Motion *motion)
{
    double distance = (double)motion->speed / (SPEED_STEPS * TICKS_PER_BEAT);
    pose->position = vec_along(pose->position, pose->nose, distance);
}

void flight_step_piloted(Pose *pose, Motion *motion, const Handling *handling, const Input *input)
{
    int limit = handling->stick_limit * STICK_STEPS;
    motion->roll = move_stick(motion->roll, key_direction(input, HELD_ROLL_LEFT, HELD_ROLL_RIGHT),
                              input->roll_axis, ROLL_DAMPING, limit, input->held);
    motion->pitch = move_stick(motion->pitch, key_direction(input, HELD_CLIMB, HELD_DIVE),
                               input->pitch_axis, PITCH_DAMPING, limit, input->held);
    motion->speed =
        (int16_t)clamp_int(motion->speed + key_direction(input, HELD_SLOWER, HELD_FASTER),
                           SPEED_STEPS, handling->top_speed * SPEED_STEPS);

    pose_turn(pose, flight_stick_share(motion->roll, handling) * handling->max_roll * RATE_UNIT_RAD,
              flight_stick_share(motion->pitch, handling) * handling->max_pitch * RATE_UNIT_RAD);
    advance(pose, motion);
}

static int16_t run_down(int counter)
{
    return (int16_t)(abs(counter) >= TURN_FOREVER ? counter : counter - sign_int(counter));
}

static double counter_turn(int counter)
{
    return counter == TURN_STATION ? -station_spin_rad(counter) / TICKS_PER_BEAT
                                   : sign_int(counter) * COUNTER_TURN_RAD;
}

void flight_step_unpiloted(Pose *pose, Motion *motion, Tick tick)
{
    pose_turn(pose, counter_turn(motion->roll), counter_turn(motion->pitch));
    advance(pose, motion);
    if (tick_starts_beat(tick + 1)) {
        motion->roll = run_down(motion->roll);
        motion->pitch = run_down(motion->pitch);
    }
}
