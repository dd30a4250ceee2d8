#include "client/input/analog_input.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/rules/flight/flight.h"

/* The mouse movement that gives one tick of turning at the full rate. In a Cobra, the nose then
 * moves across the stars about as far as a pointer would. */
static const double MOUSE_ROLL_PX = 7, MOUSE_PITCH_PX = 5;

/* A mouse turn is spread over a few ticks, to hide the steps between frames. Whatever the ship
 * cannot turn within a quarter of a second is dropped, so that it does not keep turning after a
 * flick. */
static const double MOUSE_SPREAD_TICKS = 2.5, MOUSE_OWED_MAX_TICKS = 14;

static const double CENTRED_TILT = 0.3, THROTTLE_TOUCH = 0.03;
enum { THROTTLE_SLACK_STEPS = 2 }; /* so that a jittery throttle does not oscillate */

void analog_input_move_axis(AnalogInput *analog_input, int axis, double tilt)
{
    Axis *moved = &analog_input->axes[axis];
    bool sprung = control_device(control_of_axis(axis, true)) == DEVICE_PAD;
    *moved =
        (Axis){clamp(tilt, -1, 1), true, moved->centred || sprung || fabs(tilt) < CENTRED_TILT};
}

/* Adds to the pending turn. Moving the opposite way first cancels what is pending. */
static double owe(double owed, double ticks)
{
    return clamp((owed * ticks < 0 ? 0 : owed) + ticks, -MOUSE_OWED_MAX_TICKS,
                 MOUSE_OWED_MAX_TICKS);
}

void analog_input_move_mouse(AnalogInput *analog_input, const Feel *feel, int right_px, int back_px)
{
    /* The nose follows the pointer, so pushing the mouse away climbs. */
    int climb_px = feel->invert_mouse ? back_px : -back_px;
    analog_input->owed_roll =
        owe(analog_input->owed_roll, right_px * feel->mouse_gain / MOUSE_ROLL_PX);
    analog_input->owed_climb =
        owe(analog_input->owed_climb, climb_px * feel->mouse_gain / MOUSE_PITCH_PX);
}

static double pay(double *owed)
{
    double rate = clamp(*owed / MOUSE_SPREAD_TICKS, -1, 1);
    *owed -= rate;
    return rate;
}

static double bend(double share, double curve)
{
    return (1 - curve) * share + curve * share * share * share;
}

double analog_input_lever(const AnalogInput *analog_input, const Feel *feel, Lever lever)
{
    const LeverFeel *own = &feel->levers[lever];
    int index = control_axis(own->toward);
    if (index < 0 || !analog_input->axes[index].known)
        return 0;
    const Axis *axis = &analog_input->axes[index];
    double tilt = control_is_positive(own->toward) != own->inverted ? axis->tilt : -axis->tilt;
    double live = 1 - own->dead_zone;
    if (lever == LEVER_THROTTLE)
        return bend(clamp((tilt / live + 1) / 2, 0, 1), own->curve);
    double share = clamp((fabs(tilt) - own->dead_zone) / live, 0, 1);
    return axis->centred ? copysign(bend(share, own->curve), tilt) : 0;
}

static void work_throttle(AnalogInput *analog_input, const Feel *feel, Input *input)
{
    double lever = analog_input_lever(analog_input, feel, LEVER_THROTTLE);
    int axis = control_axis(feel->levers[LEVER_THROTTLE].toward);
    if (axis < 0 || !analog_input->axes[axis].known || input->held & (HELD_FASTER | HELD_SLOWER)) {
        analog_input->throttling = false;
        analog_input->throttle_left_at = lever;
    }
    analog_input->throttling |= fabs(lever - analog_input->throttle_left_at) > THROTTLE_TOUCH;
    if (!analog_input->throttling || analog_input->top_speed == 0)
        return;
    int wanted = SPEED_STEPS + (int)lround(lever * (analog_input->top_speed - SPEED_STEPS));
    bool at_an_end = wanted == SPEED_STEPS || wanted == analog_input->top_speed;
    if (abs(wanted - analog_input->speed) <= (at_an_end ? 0 : THROTTLE_SLACK_STEPS))
        return;
    input->held |= wanted > analog_input->speed ? HELD_FASTER : HELD_SLOWER;
    analog_input->speed +=
        sign_int(wanted - analog_input->speed); /* a frame may have several ticks */
}

static int8_t to_axis(double rate)
{
    return (int8_t)lround(clamp(rate, -1, 1) * AXIS_MAX);
}

void analog_input_steer(AnalogInput *analog_input, const Feel *feel, Input *input)
{
    input->roll_axis = to_axis(analog_input_lever(analog_input, feel, LEVER_PAD_ROLL) +
                               analog_input_lever(analog_input, feel, LEVER_STICK_ROLL) +
                               analog_input_lever(analog_input, feel, LEVER_PEDALS) +
                               pay(&analog_input->owed_roll));
    input->pitch_axis = to_axis(-analog_input_lever(analog_input, feel, LEVER_PAD_PITCH) -
                                analog_input_lever(analog_input, feel, LEVER_STICK_PITCH) -
                                pay(&analog_input->owed_climb));
    /* A centred stick stops the turn at once, unless the keyboard is doing the flying. */
    if (input->held & (HELD_ROLL_LEFT | HELD_ROLL_RIGHT | HELD_CLIMB | HELD_DIVE))
        analog_input->steering = false;
    analog_input->steering |= input->roll_axis || input->pitch_axis;
    if (analog_input->steering)
        input->held |= HELD_STICK;
    work_throttle(analog_input, feel, input);
}
