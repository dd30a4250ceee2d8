/* The innermost loops, which blend a colour over a span of pixels in one row. Nearly every pixel of
 * a frame passes through here, so they work on four pixels at a time. The result is the same as
 * that of colour_over(). The caller must clip. */
#pragma once

#include "client/render/colour.h"

void blit_span(uint32_t *pixels, int count, Colour colour);

/* Blends through a mask with one byte for each pixel: 0 leaves the pixel alone, and 255 covers
 * it. */
void blit_mask(uint32_t *pixels, const uint8_t *mask, int count, Colour colour);
