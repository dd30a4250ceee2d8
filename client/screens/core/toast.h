/* A message that shows for a few seconds on any screen. A screen with a place for it takes it, and
 * otherwise the router draws it across the top of the window. A zeroed one never shows. */
#pragma once

#include "client/state/timed_text.h"

typedef struct {
    TimedText message;
    bool pending; /* it has not been drawn yet, so its time has not started */
    bool taken;   /* it has been drawn in this frame */
} Toast;

/* Replaces the message that is showing. */
void toast_show(Toast *toast, const char *format, ...) PRINTF_LIKE(2);

/* Returns the opacity to draw it with, from 1 down to 0. Only the first caller in a frame gets more
 * than 0. It starts the time of a new message. */
double toast_take(Toast *toast, double now_s);
