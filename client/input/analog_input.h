/* Analogue input: turns axes and the mouse into roll, pitch and speed.
 *
 * An axis is assigned a role, such as pitch or throttle. The roles that control the same turn are
 * added together, along with the mouse. Mouse movement sets an angle, not a rate, so the ship turns
 * as far as the mouse moved and then stops. A throttle holds the faster or slower key until the
 * speed matches, so the flight rules need not know about throttles. */
#pragma once

#include "client/input/control.h"
#include "common/rules/flight/input.h"

typedef enum {
    LEVER_PAD_ROLL,
    LEVER_PAD_PITCH,
    LEVER_STICK_ROLL,
    LEVER_STICK_PITCH,
    LEVER_PEDALS, /* they roll, since no ship can yaw */
    LEVER_THROTTLE,
    LEVER_COUNT,
} Lever;

typedef struct {
    Control toward;   /* the half of the axis that rolls right, climbs or speeds up; or none */
    double dead_zone; /* the share of travel that does nothing; a throttle's is at its ends */
    double curve;     /* 0 is linear; 1 is cubic, for fine control near rest */
    bool inverted;
} LeverFeel;

typedef struct {
    LeverFeel levers[LEVER_COUNT];
    double mouse_gain;
    bool invert_mouse;
    bool damping, recentre;
} Feel;

typedef struct {
    double tilt;  /* from -1 to 1 */
    bool known;   /* it has reported its position */
    bool centred; /* it has been near the centre, so it is not a resting throttle */
} Axis;

typedef struct {
    Axis axes[AXIS_COUNT];
    double owed_roll, owed_climb; /* the mouse's turn still to be made, in ticks at the full rate */
    bool steering;                /* an axis, and not a key, made the last turn */
    bool throttling;              /* the throttle has moved since a speed key was last held */
    double throttle_left_at;
    int speed, top_speed; /* the ship's, in steps, set each frame; 0 when not ours to fly */
} AnalogInput;

void analog_input_move_axis(AnalogInput *analog_input, int axis, double tilt);
void analog_input_move_mouse(AnalogInput *analog_input, const Feel *feel, int right_px,
                             int back_px);

/* A role's value after its dead zone and curve: from -1 to 1, or from 0 to 1 for the throttle. */
double analog_input_lever(const AnalogInput *analog_input, const Feel *feel, Lever lever);

/* Adds one tick of analogue steering to an input whose keys are already set. */
void analog_input_steer(AnalogInput *analog_input, const Feel *feel, Input *input);
