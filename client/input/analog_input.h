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
    AXIS_ROLE_PAD_ROLL,
    AXIS_ROLE_PAD_PITCH,
    AXIS_ROLE_STICK_ROLL,
    AXIS_ROLE_STICK_PITCH,
    AXIS_ROLE_PEDALS, /* they roll, since no ship can yaw */
    AXIS_ROLE_THROTTLE,
    AXIS_ROLE_COUNT,
} AxisRole;

typedef struct {
    Control toward;   /* the half of the axis that rolls right, climbs or speeds up; or none */
    double dead_zone; /* the share of travel that does nothing; a throttle's is at its ends */
    double curve;     /* 0 is linear; 1 is cubic, for fine control near rest */
    bool inverted;
} AxisSettings;

typedef struct {
    AxisSettings roles[AXIS_ROLE_COUNT];
    double mouse_gain;
    bool invert_mouse;
    bool damping, recentre;
} InputSettings;

typedef struct {
    double tilt;  /* from -1 to 1 */
    bool known;   /* it has reported its position */
    bool centred; /* it has been near the centre, so it is not a resting throttle */
} Axis;

typedef struct {
    Axis axes[AXIS_COUNT];
    double pending_roll,
        pending_climb; /* the mouse's turn still to be made, in ticks at the full rate */
    bool steering;     /* an axis, and not a key, made the last turn */
    bool throttling;   /* the throttle has moved since a speed key was last held */
    double throttle_left_at;
    int speed, top_speed; /* the ship's, in steps, set each frame; 0 when not ours to fly */
} AnalogInput;

void analog_input_move_axis(AnalogInput *analog_input, int axis, double tilt);
void analog_input_move_mouse(AnalogInput *analog_input, const InputSettings *input_settings,
                             int right_px, int back_px);

/* A role's value after its dead zone and curve: from -1 to 1, or from 0 to 1 for the throttle. */
double analog_input_role_value(const AnalogInput *analog_input, const InputSettings *input_settings,
                               AxisRole role);

/* Adds one tick of analogue steering to an input whose keys are already set. */
void analog_input_steer(AnalogInput *analog_input, const InputSettings *input_settings,
                        Input *input);
