/* A message that shows for a few seconds across the top of any screen. A zeroed one never shows. */
#pragma once

#include "client/state/timed_text.h"

typedef struct {
    TimedText message;
    bool pending; /* it has not been drawn yet, so its time has not started */
} Toast;

/* Replaces the message that is showing. */
void toast_show(Toast *toast, const char *format, ...) PRINTF_LIKE(2);

/* Starts the time of a new message. Returns the opacity to draw it with, from 1 down to 0. */
double toast_update(Toast *toast, double now_s);
