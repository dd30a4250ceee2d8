/* Passes SDL's input events to the key loggers and the toolkit. */
#pragma once

#include "client/render/window.h"
#include "client/screens/core/context.h"

/* Starts a frame and takes every event that is waiting. */
void devices_poll(ScreenContext *context, Joysticks *sticks, const Window *window, UiEvents *events,
                  double elapsed_s);

/* Sets up the keyboard and mouse for the top screen. `view_state` may be NULL. */
void devices_suit_screen(KeyLog *keys, unsigned contexts, bool typing, const ViewState *view_state);
