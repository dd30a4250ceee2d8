/* A control is anything that can be down or up: a key, a button, a hat's direction, or one half of
 * an axis. All share one range of numbers, so the key logger treats them alike.
 *
 * Keys are scancodes, which name a place on the keyboard rather than the letter printed there.
 * Gamepads all have one layout and share one set of controls. Any other device (a flight stick, a
 * throttle, pedals) is a "stick", and has a numbered set of its own: see joysticks.h. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef uint16_t Control;

enum { STICKS_MAX = 6, STICK_AXES = 8, STICK_HATS = 2, HAT_WAYS = 4, STICK_BUTTONS = 128 };

/* The halves of an axis are neighbours: negative, then positive. */
enum {
    CONTROL_NONE = SDL_SCANCODE_UNKNOWN,
    CONTROL_FIRST_MOUSE = SDL_NUM_SCANCODES, /* left, middle, right, back, forward */
    CONTROL_FIRST_PAD = CONTROL_FIRST_MOUSE + 5,
    CONTROL_FIRST_AXIS = CONTROL_FIRST_PAD + SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
    CONTROL_FIRST_STICK_AXIS = CONTROL_FIRST_AXIS + 2 * SDL_CONTROLLER_AXIS_MAX,
    CONTROL_FIRST_HAT = CONTROL_FIRST_STICK_AXIS + 2 * STICKS_MAX * STICK_AXES,
    CONTROL_FIRST_STICK_BUTTON = CONTROL_FIRST_HAT + STICKS_MAX * STICK_HATS * HAT_WAYS,
    CONTROL_COUNT = CONTROL_FIRST_STICK_BUTTON + STICKS_MAX * STICK_BUTTONS,
};

/* Axes are numbered too: the gamepad's, and then each stick's. */
enum { AXIS_COUNT = (CONTROL_FIRST_HAT - CONTROL_FIRST_AXIS) / 2 };

typedef enum { DEVICE_KEYS /* and the mouse */, DEVICE_PAD, DEVICE_STICK } Device;

typedef struct {
    char text[32];
} ControlText;

/* Its name in files and scripts: SDL's for a key, or one such as "Mouse Left", "Pad A",
 * "Joy1 Button 3", "Joy1 Hat 1 Up" or "Joy2 Axis 1 High". */
ControlText control_name(Control control);

/* Looks up a control by name, ignoring case. CONTROL_NONE if there is none. */
Control control_from_name(const char *name);

/* The text on the key or button, in the player's keyboard layout. */
ControlText control_label(Control control);

/* True for a key that types a character. */
bool control_is_printable(Control control);

/* The number of the stick that it is on, from 0; or -1. */
int control_stick(Control control);

static inline Device control_device(Control control)
{
    return control < CONTROL_FIRST_PAD          ? DEVICE_KEYS
           : control < CONTROL_FIRST_STICK_AXIS ? DEVICE_PAD
                                                : DEVICE_STICK;
}

static inline Control control_of_axis(int axis, bool positive)
{
    return (Control)(CONTROL_FIRST_AXIS + 2 * axis + positive);
}

/* The axis of which this control is one half, or -1. */
static inline int control_axis(Control control)
{
    bool half = control >= CONTROL_FIRST_AXIS && control < CONTROL_FIRST_HAT;
    return half ? (control - CONTROL_FIRST_AXIS) / 2 : -1;
}

static inline bool control_is_positive(Control half)
{
    return (half - CONTROL_FIRST_AXIS) % 2;
}
