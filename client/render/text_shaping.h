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
} TextGrid;

/* Returns how many glyphs there are. */
int text_shape(Typefaces *typefaces, TextGrid grid, const char *text,
               PlacedGlyph glyphs[SHAPED_GLYPHS_MAX]);
