/* UTF-8 text in a monospace font, at any size. Glyphs are rendered once and then cached.
 *
 * A size is the height of a line in pixels. Every column is text_advance() wide, so a text's width
 * follows from text_columns(). Any writing system can be drawn: see text_shaping.h. */
#pragma once

#include "client/render/canvas.h"
#include "client/render/text_columns.h"

typedef struct Font Font;

/* All have the same proportions, so no layout depends on the choice. The last two are 8-by-8 faces
 * for ASCII. For everything else they use the outline face of their weight. */
typedef enum { FACE_SLENDER, FACE_HEAVY, FACE_SPECTRUM, FACE_C64, FACE_COUNT } Face;
enum { OUTLINE_FACE_COUNT = FACE_SPECTRUM };

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

/* How much of `spare` pixels goes to the left of something that is aligned so. */
static inline int align_offset(Align align, int spare)
{
    return align == ALIGN_LEFT ? 0 : align == ALIGN_CENTRE ? spare / 2 : spare;
}

typedef struct {
    int size;
    Colour colour;
    Align align; /* which part of the line is at the given x */
} TextStyle;

/* NULL on failure, and SDL_GetError() says why. */
Font *font_open(void);
void font_close(Font *font);
void font_choose(Font *font, Face face);

int text_advance(int size);
int text_width(int size, const char *text);

/* The largest size, up to `size`, at which `columns` characters fit in `width` pixels. */
int text_size_to_fit(int size, int columns, int width);

/* Draws one line, whose top is at `y`. */
void text_draw(const Canvas *canvas, Font *font, int x, int y, TextStyle style, const char *text);
