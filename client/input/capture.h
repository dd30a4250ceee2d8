/* Finding out which control the player means, for rebinding.
 *
 * A button counts when it is let go, so that a second one pressed meanwhile makes a chord. An axis
 * counts when it has moved far from where it stood, wherever that was: a throttle that rests at one
 * end is never taken for an answer. */
#pragma once

#include "client/input/bindings.h"
#include "client/input/yoke.h"

typedef enum { CAPTURE_OFF, CAPTURE_LISTENING, CAPTURE_CAUGHT, CAPTURE_CANCELLED } CaptureState;

typedef struct {
    CaptureState state;
    bool axes_only;
    Binding binding;
    Axis began[AXIS_COUNT];
} Capture;

void capture_begin(Capture *capture, const Yoke *yoke, bool axes_only);

/* Escape cancels. */
void capture_button(Capture *capture, Control control, bool down);
void capture_axis(Capture *capture, int axis, double tilt);
