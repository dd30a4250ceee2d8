#include "client/input/yoke.h"

#include <math.h>
#include <stdlib.h>

#include "common/flight.h"
#include "common/util.h"

/* The mouse movement that gives one tick of turning at the full rate. In a Cobra, the nose then
 * moves across the stars about as far as a pointer would. */
static const double MOUSE_ROLL_PX = 7, MOUSE_PITCH_PX = 5;

/* A mouse turn is spread over a few ticks, to hide the steps between frames. Whatever the ship
 * cannot turn within a quarter of a second is dropped, so that it does not keep turning after a
 * flick. */
static const double MOUSE_SPREAD_TICKS = 2.5, MOUSE_OWED_MAX_TICKS = 14;

static const double CENTRED_TILT = 0.3, THROTTLE_TOUCH = 0.03;
enum { THROTTLE_SLACK_STEPS = 2 }; /* so that a jittery throttle does not oscillate */

void yoke_move_axis(Yoke *yoke, int axis, double tilt)
{
    Axis *moved = &yoke->axes[axis];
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

void yoke_move_mouse(Yoke *yoke, const Feel *feel, int right_px, int back_px)
{
    /* The nose follows the pointer, so pushing the mouse away climbs. */
    int climb_px = feel->invert_mouse ? back_px : -back_px;
    yoke->owed_roll = owe(yoke->owed_roll, right_px * feel->mouse_gain / MOUSE_ROLL_PX);
    yoke->owed_climb = owe(yoke->owed_climb, climb_px * feel->mouse_gain / MOUSE_PITCH_PX);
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

double yoke_lever(const Yoke *yoke, const Feel *feel, Lever lever)
{
    const LeverFeel *own = &feel->levers[lever];
    int index = control_axis(own->toward);
    if (index < 0 || !yoke->axes[index].known)
        return 0;
    const Axis *axis = &yoke->axes[index];
    double tilt = control_is_positive(own->toward) != own->inverted ? axis->tilt : -axis->tilt;
    double live = 1 - own->dead_zone;
    if (lever == LEVER_THROTTLE)
        return bend(clamp((tilt / live + 1) / 2, 0, 1), own->curve);
    double share = clamp((fabs(tilt) - own->dead_zone) / live, 0, 1);
    return axis->centred ? copysign(bend(share, own->curve), tilt) : 0;
}

static void work_throttle(Yoke *yoke, const Feel *feel, Input *input)
{
    double lever = yoke_lever(yoke, feel, LEVER_THROTTLE);
    int axis = control_axis(feel->levers[LEVER_THROTTLE].toward);
    if (axis < 0 || !yoke->axes[axis].known || input->held & (HELD_FASTER | HELD_SLOWER)) {
        yoke->throttling = false;
        yoke->throttle_left_at = lever;
    }
    yoke->throttling |= fabs(lever - yoke->throttle_left_at) > THROTTLE_TOUCH;
    if (!yoke->throttling || yoke->top_speed == 0)
        return;
    int wanted = SPEED_STEPS + (int)lround(lever * (yoke->top_speed - SPEED_STEPS));
    bool at_an_end = wanted == SPEED_STEPS || wanted == yoke->top_speed;
    if (abs(wanted - yoke->speed) <= (at_an_end ? 0 : THROTTLE_SLACK_STEPS))
        return;
    input->held |= wanted > yoke->speed ? HELD_FASTER : HELD_SLOWER;
    yoke->speed += sign_int(wanted - yoke->speed); /* a frame may have several ticks */
}

static int8_t to_axis(double rate)
{
    return (int8_t)lround(clamp(rate, -1, 1) * AXIS_MAX);
}

void yoke_steer(Yoke *yoke, const Feel *feel, Input *input)
{
    input->roll_axis =
        to_axis(yoke_lever(yoke, feel, LEVER_PAD_ROLL) + yoke_lever(yoke, feel, LEVER_STICK_ROLL) +
                yoke_lever(yoke, feel, LEVER_PEDALS) + pay(&yoke->owed_roll));
    input->pitch_axis = to_axis(-yoke_lever(yoke, feel, LEVER_PAD_PITCH) -
                                yoke_lever(yoke, feel, LEVER_STICK_PITCH) - pay(&yoke->owed_climb));
    /* A centred stick stops the turn at once, unless the keyboard is doing the flying. */
    if (input->held & (HELD_ROLL_LEFT | HELD_ROLL_RIGHT | HELD_CLIMB | HELD_DIVE))
        yoke->steering = false;
    yoke->steering |= input->roll_axis || input->pitch_axis;
    if (yoke->steering)
        input->held |= HELD_STICK;
    work_throttle(yoke, feel, input);
}
