/* The key logger (Elite's name for its input state) turns device events into actions.
 *
 * It is built from events, never by polling, so any number of controls register together and a tap
 * shorter than a frame still counts. It has two readers. Screens take presses once a frame. The
 * session reads one Input a tick, and each flight press waits in a counter until a tick has read
 * it. Split screen keeps two loggers, each with its own bindings and gamepad. */
#pragma once

#include "client/input/analog_input.h"
#include "client/input/bindings.h"
#include "client/input/capture.h"

enum { KEYLOG_ANY_PAD = -1 };

typedef struct {
    Bindings bindings;
    InputSettings input_settings;
    SDL_JoystickID pad; /* the gamepad that it listens to, or KEYLOG_ANY_PAD */
    unsigned contexts;  /* the active contexts, as InputContext bits */
    bool typing;        /* keys that type characters trigger no actions */
    bool pad_in_use;    /* the last control touched was on a gamepad */
    View view;

    bool down[CONTROL_COUNT];
    Control chord[CONTROL_COUNT];  /* the modifier that a control went down with */
    uint8_t presses[ACTION_COUNT]; /* this frame's, not yet taken */
    uint8_t unsent[ACTION_COUNT];  /* flight presses that no tick has carried yet */
    Control last_pressed;          /* in this frame, or CONTROL_NONE */
    Action repeating;
    double repeat_in_s;
    AnalogInput analog_input;
    Capture capture; /* while it listens, controls trigger no actions */
} KeyLog;

/* No axes are assigned until the player's preferences are applied. */
void keylog_init(KeyLog *log, Scheme scheme);

/* Changes the active contexts. A change releases the mouse buttons, so that a click on Resume does
 * not fire the laser. */
void keylog_set_contexts(KeyLog *log, unsigned contexts);

/* Input arrives as SDL events, or as single controls from a script or a joystick. */
void keylog_event(KeyLog *log, const SDL_Event *event);
void keylog_set(KeyLog *log, Control control, bool down);
void keylog_move_axis(KeyLog *log, int axis, Sint16 position);

/* Releases every control of a device. `stick` is the joystick's number, or -1 for other devices. */
void keylog_unplug(KeyLog *log, Device device, int stick);

/* A press that comes from no control, such as a click on a key hint. */
void keylog_press(KeyLog *log, Action action);

/* Forgets presses that no screen took, and runs auto-repeat. Call it before a frame's events. */
void keylog_begin_frame(KeyLog *log, double elapsed_s);

/* True once for each press in this frame. */
bool keylog_take(KeyLog *log, Action action);
bool keylog_held(const KeyLog *log, Action action);

/* The next tick's input. `log` is a KeyLog: this is the `read` of a session's InputSource. */
Input keylog_read(void *log);

/* Forgets the taps that keylog_read() has not yet taken. */
void keylog_drop_unsent(KeyLog *log);

static inline bool keylog_steers_by_mouse(const KeyLog *log)
{
    return log->bindings.mouse_flight && log->contexts & CONTEXT_AT_CONTROLS;
}
