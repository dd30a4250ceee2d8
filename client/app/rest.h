/* Saves power on a docked page that nobody is touching. The stars and pictures slow to a stop, and
 * the page is then drawn only often enough to show what the server sends. Input and the network are
 * still read at the full rate, so the first touch is answered in its own frame. */
#pragma once

#include "client/screens/core/context.h"

/* Starts as all zeros. */
typedef struct {
    double updated_s, drawn_s;
} Rest;

/* Call it once a frame, after the input and the network. Returns whether to draw this frame. */
bool rest_update(Rest *rest, ScreenContext *context);
