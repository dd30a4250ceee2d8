/* Glyphs as masks of coverage. Each is rendered once for each size, and then cached. */
#pragma once

#include "client/render/pixel_face.h"
#include "client/render/typeface.h"

typedef struct {
    /* NULL for a code point that no font has. It is then drawn as its bits, in a grid of dots, so
     * that different letters still look different. */
    const Typeface *typeface;
    uint32_t number; /* the typeface's number for the glyph, or else the code point */
    int em_pixels;
    const PixelFace *pixel_face; /* if set, it draws the code point, and there is no typeface */
} GlyphKey;

/* The width of the main faces' characters. */
static inline int column_pixels_for_em(int em_pixels)
{
    const double advance_ems = 0.602;
    return (int)(em_pixels * advance_ems + 0.5);
}

typedef struct {
    GlyphKey key;
    AlphaMask mask;
    int left, top; /* of the mask, from the pen's place on the baseline */
} Glyph;

enum { GLYPH_SLOTS = 8191 };

/* All zeros is an empty cache. A glyph evicts any other that hashes to its slot. */
typedef struct {
    Glyph slots[GLYPH_SLOTS];
} GlyphCache;

/* The result is valid until the next call. */
const Glyph *glyph_cache_get(GlyphCache *cache, GlyphKey key);

void glyph_cache_clear(GlyphCache *cache);
