/* Runs the real client on an X display with a chosen keyboard layout, and sends it real key and
 * mouse events through xdotool. The client's script is used only to read its state. */
#pragma once

#include "tests/support/scripted.h"

typedef struct {
    const char *display; /* DISPLAY=:N */
    const char *window;
    Scripted client;
} X11Driver;

/* Skips the test, saying why, if there can be no display. */
X11Driver x11_driver_open(const char *layout);

/* Starts the client at 640x480, and gives its window the focus. */
void x11_driver_start(X11Driver *x11_driver, const char *profile, const char *const *arguments);

/* Runs xdotool. */
void x11_driver_do(const X11Driver *x11_driver, const char *const *arguments);

/* Clicks at a place in the window. */
void x11_driver_click(const X11Driver *x11_driver, int x, int y);
