/* Captures the control that the player presses, for rebinding.
 *
 * A button is captured when it is released, so that a second button pressed meanwhile makes a
 * chord. An axis is captured when it moves far from where it started, so a throttle that rests at
 * one end is not captured by mistake. */
#pragma once

#include "client/input/analog_input.h"
#include "client/input/bindings.h"

typedef enum { CAPTURE_OFF, CAPTURE_LISTENING, CAPTURE_DONE, CAPTURE_CANCELLED } CaptureState;

typedef struct {
    CaptureState state;
    bool axes_only;
    Binding binding;
    Axis began[AXIS_COUNT];
} Capture;

void capture_begin(Capture *capture, const AnalogInput *analog_input, bool axes_only);

/* Escape cancels. */
void capture_button(Capture *capture, Control control, bool down);
void capture_axis(Capture *capture, int axis, double tilt);
