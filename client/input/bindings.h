/* Which controls work which actions. A scheme is a list of differences from the standard keys in
 * the table of actions. The gamepad's bindings are part of every scheme. */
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

enum { BINDINGS_PER_ACTION = 6, BINDING_LABEL_SIZE = 48 };

typedef struct {
    Binding of[ACTION_COUNT][BINDINGS_PER_ACTION]; /* unused ones are zero */
    bool mouse_flight;
    bool pad_first; /* hints name the gamepad until another device is used */
} Bindings;

void bindings_init(Bindings *bindings, Scheme scheme);

/* Replaces an action's bindings with a list such as "X|Left Ctrl+Down|Pad A". Returns false, and
 * changes nothing, if a name is unknown or the list is too long. */
bool bindings_set(Bindings *bindings, Action action, const char *list);

/* Another action that shares a binding with this one in some situation, or ACTION_NONE. */
Action bindings_conflict(const Bindings *bindings, Action action);

typedef struct {
    char text[BINDING_LABEL_SIZE];
} BindingLabel;

/* The keycaps of an action's first `most` bindings on the gamepad, or else off it; "" if none. */
BindingLabel bindings_label(const Bindings *bindings, Action action, bool pad, int most);
