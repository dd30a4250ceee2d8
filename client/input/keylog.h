/* The key logger: the one place where devices become actions.
 *
 * It is built from events, never by polling, so any number of controls register together and a tap
 * shorter than a frame still counts. It has two readers. Screens take presses once a frame; the
 * session reads one Input a tick, and each flight press waits in a counter until a tick has carried
 * it. Split screen keeps two loggers, with their own bindings and gamepad. */
#pragma once

#include "client/input/bindings.h"
#include "client/input/capture.h"
#include "client/input/yoke.h"

enum { KEYLOG_ANY_PAD = -1 };

typedef struct {
    Bindings bindings;
    Feel feel;
    SDL_JoystickID pad; /* the gamepad that it listens to, or KEYLOG_ANY_PAD */
    unsigned when;      /* the present situation: When bits */
    bool typing;        /* keys that type characters work no actions */
    bool pad_in_use;    /* the last control touched was on a gamepad */
    View view;

    bool down[CONTROL_COUNT];
    Control chord[CONTROL_COUNT];  /* the modifier that a control went down with */
    uint8_t presses[ACTION_COUNT]; /* this frame's, not yet taken */
    uint8_t unsent[ACTION_COUNT];  /* flight presses that no tick has carried yet */
    Action repeating;
    double repeat_in_s;
    Yoke yoke;
    Capture capture; /* while it listens, controls work no actions */
} KeyLog;

/* With no levers: preferences_apply_to_keys gives it the player's. */
void keylog_init(KeyLog *log, Scheme scheme);

/* A click belongs to the situation that it was made in: the one on Resume fires no laser. */
void keylog_enter(KeyLog *log, unsigned when);

/* Feeding it: SDL's events, or single controls from a script or a stick. */
void keylog_event(KeyLog *log, const SDL_Event *event);
void keylog_set(KeyLog *log, Control control, bool down);
void keylog_move_axis(KeyLog *log, int axis, Sint16 position);

/* Lets go of everything on a device. `stick` is its number if it is one, and otherwise -1. */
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
