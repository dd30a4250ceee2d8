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
static const double MOUSE_SPREAD_TICKS = 2.5, MOUSE_PENDING_MAX_TICKS = 14;

static const double CENTRED_TILT = 0.3, THROTTLE_TOUCH = 0.03;
enum { THROTTLE_SLACK_STEPS = 2 }; /* so that a jittery throttle does not oscillate */

void analog_input_move_axis(AnalogInput *analog_input, int axis, double tilt)
{
    Axis *moved = &analog_input->axes[axis];
    bool self_centring = control_device(control_of_axis(axis, true)) == DEVICE_PAD;
    *moved = (Axis){clamp(tilt, -1, 1), true,
                    moved->centred || self_centring || fabs(tilt) < CENTRED_TILT};
}

/* Adds to the pending turn. Moving the opposite way first cancels what is pending. */
static double add_pending(double pending, double ticks)
{
    return clamp((pending * ticks < 0 ? 0 : pending) + ticks, -MOUSE_PENDING_MAX_TICKS,
                 MOUSE_PENDING_MAX_TICKS);
}

void analog_input_move_mouse(AnalogInput *analog_input, const InputSettings *input_settings,
                             int right_px, int back_px)
{
    /* The nose follows the pointer, so pushing the mouse away climbs. */
    int climb_px = input_settings->invert_mouse ? back_px : -back_px;
    analog_input->pending_roll = add_pending(analog_input->pending_roll,
                                             right_px * input_settings->mouse_gain / MOUSE_ROLL_PX);
    analog_input->pending_climb = add_pending(
        analog_input->pending_climb, climb_px * input_settings->mouse_gain / MOUSE_PITCH_PX);
}

static double take_pending(double *pending)
{
    double rate = clamp(*pending / MOUSE_SPREAD_TICKS, -1, 1);
    *pending -= rate;
    return rate;
}

static double apply_curve(double share, double curve)
{
    return (1 - curve) * share + curve * share * share * share;
}

double analog_input_role_value(const AnalogInput *analog_input, const InputSettings *input_settings,
                               AxisRole role)
{
    const AxisSettings *own = &input_settings->roles[role];
    int index = control_axis(own->toward);
    if (index < 0 || !analog_input->axes[index].known)
        return 0;
    const Axis *axis = &analog_input->axes[index];
    double tilt = control_is_positive(own->toward) != own->inverted ? axis->tilt : -axis->tilt;
    double live = 1 - own->dead_zone;
    if (role == AXIS_ROLE_THROTTLE)
        return apply_curve(clamp((tilt / live + 1) / 2, 0, 1), own->curve);
    double share = clamp((fabs(tilt) - own->dead_zone) / live, 0, 1);
    return axis->centred ? copysign(apply_curve(share, own->curve), tilt) : 0;
}

static void apply_throttle(AnalogInput *analog_input, const InputSettings *input_settings,
                           Input *input)
{
    double role = analog_input_role_value(analog_input, input_settings, AXIS_ROLE_THROTTLE);
    int axis = control_axis(input_settings->roles[AXIS_ROLE_THROTTLE].toward);
    if (axis < 0 || !analog_input->axes[axis].known || input->held & (HELD_FASTER | HELD_SLOWER)) {
        analog_input->throttling = false;
        analog_input->throttle_left_at = role;
    }
    analog_input->throttling |= fabs(role - analog_input->throttle_left_at) > THROTTLE_TOUCH;
    if (!analog_input->throttling || analog_input->top_speed == 0)
        return;
    int wanted = SPEED_STEPS + (int)lround(role * (analog_input->top_speed - SPEED_STEPS));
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

void analog_input_steer(AnalogInput *analog_input, const InputSettings *input_settings,
                        Input *input)
{
    input->roll_axis =
        to_axis(analog_input_role_value(analog_input, input_settings, AXIS_ROLE_PAD_ROLL) +
                analog_input_role_value(analog_input, input_settings, AXIS_ROLE_STICK_ROLL) +
                analog_input_role_value(analog_input, input_settings, AXIS_ROLE_PEDALS) +
                take_pending(&analog_input->pending_roll));
    input->pitch_axis =
        to_axis(-analog_input_role_value(analog_input, input_settings, AXIS_ROLE_PAD_PITCH) -
                analog_input_role_value(analog_input, input_settings, AXIS_ROLE_STICK_PITCH) -
                take_pending(&analog_input->pending_climb));
    /* A centred stick stops the turn at once, unless the keyboard is doing the flying. */
    if (input->held & (HELD_ROLL_LEFT | HELD_ROLL_RIGHT | HELD_CLIMB | HELD_DIVE))
        analog_input->steering = false;
    analog_input->steering |= input->roll_axis || input->pitch_axis;
    if (analog_input->steering)
        input->held |= HELD_STICK;
    apply_throttle(analog_input, input_settings, input);
}
