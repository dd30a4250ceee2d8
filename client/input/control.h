/* A control is anything that can be down or up: a key, a mouse button, a gamepad button, or one
 * direction of a gamepad axis. All share one range of numbers, so the key logger treats them alike.
 * Keys are scancodes, which name a place on the keyboard rather than the letter printed there. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef uint16_t Control;

enum {
    CONTROL_NONE = SDL_SCANCODE_UNKNOWN,
    CONTROL_FIRST_MOUSE = SDL_NUM_SCANCODES, /* left, middle, right, back, forward */
    CONTROL_FIRST_PAD = CONTROL_FIRST_MOUSE + 5,
    CONTROL_FIRST_AXIS = CONTROL_FIRST_PAD + SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
    CONTROL_COUNT = CONTROL_FIRST_AXIS + 2 * SDL_CONTROLLER_AXIS_MAX, /* negative, then positive */
};

/* By SDL's key name, or one such as "Mouse Left" or "Pad A", in any case; else CONTROL_NONE. */
Control control_named(const char *name);

/* What is printed on it, in the player's keyboard layout. Valid until the next call. */
const char *control_label(Control control);

/* True for a key that types a character. */
bool control_types(Control control);

static inline bool control_on_pad(Control control)
{
    return control >= CONTROL_FIRST_PAD;
}
