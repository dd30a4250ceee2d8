/* The pilot's view, and the overlay that it shares with the spectator's. */
#pragma once

#include "client/screens/core/context.h"

extern const Screen SCREEN_FLIGHT;

/* Draws over the area, and leaves the area as it was: a caption, the score, the match clock, the
 * kill feed, the flight message and the radio. Handles the keys for scores and network stats. */
void flight_draw_overlay(ScreenContext *context, Ui *ui, const char *caption);
