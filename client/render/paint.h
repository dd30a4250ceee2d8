/* The innermost loops: laying a colour over a run of pixels in one row. Nearly every pixel of a
 * frame comes through here, so they go four at a time, with the same result as colour_over().
 * Nothing is clipped: that is the caller's job. */
#pragma once

#include "client/render/colour.h"

void paint_run(uint32_t *pixels, int count, Colour colour);

/* Through a stencil, which has a byte for each pixel: 0 leaves it be, and 255 covers it. */
void paint_through(uint32_t *pixels, const uint8_t *stencil, int count, Colour colour);
