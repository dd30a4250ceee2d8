/* A player's desk: an X display with a keyboard layout, where xdotool works real keys and a real
 * mouse. The client's script channel is used only to look. */
#pragma once

#include "tests/support/scripted.h"

typedef struct {
    const char *display; /* DISPLAY=:N */
    const char *window;
    Scripted client;
} Desk;

/* Skips the test, saying why, if there can be no display. */
Desk desk_open(const char *layout);

/* Starts the client at 640x480, and gives its window the focus. */
void desk_start(Desk *desk, const char *profile, const char *const *arguments);

/* Runs xdotool. */
void desk_do(const Desk *desk, const char *const *arguments);

/* Clicks at a place in the window. */
void desk_click(const Desk *desk, int x, int y);
