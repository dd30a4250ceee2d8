#include "client/input/capture.h"

#include <math.h>
#include <string.h>

static const double CAPTURE_TRAVEL = 0.6; /* the full travel is 2 */

void capture_begin(Capture *capture, const AnalogInput *analog_input, bool axes_only)
{
    *capture = (Capture){.state = CAPTURE_LISTENING, .axes_only = axes_only};
    memcpy(capture->began, analog_input->axes, sizeof capture->began);
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        capture->began[axis].known = true; /* a gamepad axis with no events is centred */
}

static void take(Capture *capture, Control control)
{
    capture->binding = (Binding){control, capture->binding.control};
    capture->state = CAPTURE_DONE;
}

void capture_button(Capture *capture, Control control, bool down)
{
    if (down && control == SDL_SCANCODE_ESCAPE)
        capture->state = CAPTURE_CANCELLED;
    else if (capture->axes_only || control_axis(control) >= 0)
        return;
    else if (down && capture->binding.control)
        take(capture, control);
    else if (down)
        capture->binding.control = control;
    else if (control == capture->binding.control)
        capture->state = CAPTURE_DONE;
}

void capture_axis(Capture *capture, int axis, double tilt)
{
    Axis *began = &capture->began[axis];
    if (!began->known)
        *began = (Axis){.tilt = tilt, .known = true};
    double moved = tilt - began->tilt;
    /* A return to the centre is a release, and is not captured. */
    if (fabs(moved) > CAPTURE_TRAVEL && tilt * moved > 0 && fabs(tilt) > CAPTURE_TRAVEL / 2)
        take(capture, control_of_axis(axis, moved > 0));
}
