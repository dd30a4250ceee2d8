/* The typefaces: the game's own, and the fallbacks for what those lack. A fallback is read from
 * disk only when some text first needs it. */
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include "client/render/text.h"

/* One font file, as HarfBuzz shapes it and FreeType draws it. */
typedef struct {
    hb_font_t *shaper; /* its positions are in the font's own units */
    int units_per_em;
    FT_Face outlines;
} Typeface;

typedef struct Typefaces Typefaces;

/* NULL if one of the game's own faces is missing, and SDL_GetError() says which. */
Typefaces *typefaces_open(void);
void typefaces_close(Typefaces *typefaces);

const Typeface *typefaces_main(const Typefaces *typefaces, Face face);

/* The best fallback that has a code point, or NULL. */
const Typeface *typefaces_fallback(Typefaces *typefaces, uint32_t code_point);

/* A typeface's number for the glyph of a code point, or 0 if it has none. */
uint32_t typeface_glyph(const Typeface *typeface, uint32_t code_point);

/* The writing system that a code point belongs to. */
hb_script_t script_of(uint32_t code_point);
