/* Which controls trigger which actions. A scheme is a list of differences from the standard keys in
 * the table of actions. Every scheme includes the gamepad and joystick bindings. */
#pragma once

#include "client/input/action.h"
#include "client/input/control.h"

typedef enum {
    SCHEME_STANDARD,
    SCHEME_BBC,
    SCHEME_C64,
    SCHEME_MODERN,
    SCHEME_GAMEPAD,
    SCHEME_COUNT,
} Scheme;

extern const char *const SCHEME_NAMES[SCHEME_COUNT];

typedef struct {
    Control control;
    Control modifier; /* must be down first; CONTROL_NONE for most */
} Binding;

enum { BINDINGS_PER_ACTION = 8, BINDING_LIST_SIZE = 160, BINDING_LABEL_SIZE = 48 };

#define BINDINGS_NONE "none"

typedef struct {
    Binding of[ACTION_COUNT][BINDINGS_PER_ACTION]; /* unused ones are zero */
    bool mouse_flight;
    bool shared_keyboard; /* so a modifier that is down may be the other player's control */
    bool pad_first;       /* hints name the gamepad until another device is used */
} Bindings;

void bindings_init(Bindings *bindings, Scheme scheme);

/* The buttons of a flight stick that the action has at first, as a list for bindings_set(). */
const char *bindings_stick_defaults(Action action);

/* For a browser, which keeps Ctrl+W, Ctrl+T and others to itself, so that Ctrl held beside a flight
 * key could close the tab. Chords take Shift instead, except Paste, and Ctrl alone is unbound. */
void bindings_avoid_ctrl(Bindings *bindings);

/* Replaces an action's bindings with a list such as "X|Left Ctrl+Down|Pad A", or BINDINGS_NONE.
 * Returns false, and changes nothing, if a name is unknown or the list is too long. */
bool bindings_set(Bindings *bindings, Action action, const char *list);

/* Writes an action's bindings in the form that bindings_set() reads. False if they do not fit. */
bool bindings_write(const Bindings *bindings, Action action, char list[BINDING_LIST_SIZE]);

/* False if the action already has BINDINGS_PER_ACTION bindings. */
bool bindings_add(Bindings *bindings, Action action, Binding binding);
void bindings_remove(Bindings *bindings, Action action, Binding binding);
void bindings_clear(Bindings *bindings, Action action, Device device);

/* Returns another action that has this binding and shares a context with `action`, or
 * ACTION_NONE. */
Action bindings_find_conflict(const Bindings *bindings, Action action, Binding binding);

typedef struct {
    char text[BINDING_LABEL_SIZE];
} BindingLabel;

BindingLabel binding_label(Binding binding);

/* The keycaps of an action's first `most` bindings on a device; "" if it has none. */
BindingLabel bindings_label(const Bindings *bindings, Action action, Device device, int most);
