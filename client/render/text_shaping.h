/* Turns one line of text in any writing system into glyphs, from left to right.
 *
 * FriBidi puts the line in display order, and HarfBuzz joins letters and places accents. Each word
 * is then centred in the columns that text_columns.h gives it, and made smaller if it would not fit
 * them. A line runs from the right only if all its letters do. */
#pragma once

#include "client/render/glyph_cache.h"

enum { SHAPED_GLYPHS_MAX = 1024 }; /* and no more code points than this are read */

typedef struct {
    GlyphKey key;
    int x, y; /* of the pen, in pixels from the start of the baseline */
} PlacedGlyph;

typedef struct {
    const Typeface *typeface; /* for all that it has */
    int em_pixels, column_pixels;
    const PixelFace *pixel_face; /* goes before the typeface, unless it is NULL */
} TextGrid;

/* For a code point that the grid's pixel face has. */
static inline GlyphKey text_grid_pixel_glyph(TextGrid grid, uint32_t code_point)
{
    return (GlyphKey){NULL, code_point, grid.em_pixels, grid.pixel_face};
}

/* Returns how many glyphs there are. */
int text_shape(Typefaces *typefaces, TextGrid grid, const char *text,
               PlacedGlyph glyphs[SHAPED_GLYPHS_MAX]);
