/* The memory of one whole picture, and a note of which stretches of it are lit.
 *
 * A large frame does not fit the processor's cache, so it costs what it touches, and most of any
 * frame is black space. Dimming, which would read and write every pixel, therefore skips each
 * stretch that is known to be black. That is right only so long as every other change is noted
 * here. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "client/render/colour.h"

enum { STRETCH_PIXELS = 32 };

typedef struct {
    uint32_t *pixels;
    bool borrowed;
    bool lit[]; /* for each stretch; false only if all of it is black */
} Sheet;

/* Black, with pixels of its own. */
Sheet *sheet_create(size_t count);

/* Onto somebody else's pixels, whatever they hold. Nobody else may change them from now on. */
Sheet *sheet_borrow(uint32_t *pixels, size_t count);

void sheet_destroy(Sheet *sheet);

/* These are those of paint.h, and colour_over(), for pixels that lie on the sheet. */

void sheet_paint_run(Sheet *sheet, uint32_t *pixels, int count, Colour colour);
void sheet_paint_through(Sheet *sheet, uint32_t *pixels, const uint8_t *stencil, int count,
                         Colour colour);

static inline void sheet_paint_pixel(Sheet *sheet, uint32_t *pixel, Colour colour, uint32_t weight)
{
    sheet->lit[(size_t)(pixel - sheet->pixels) / STRETCH_PIXELS] = true;
    *pixel = colour_over(*pixel, colour, weight);
}
