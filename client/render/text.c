#include "client/render/text.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "common/util.h"

enum {
    GLYPH_SLOTS = 8191,
    SIZE_MAX_PIXELS = 1024,
    REPLACEMENT_CHARACTER = 0xFFFD,
};

/* The face's proportions. */
#define EMS_PER_LINE 1.17
#define ADVANCE_EMS 0.602

typedef struct {
    int32_t character;
    int size;
    Face face;
    SDL_Surface *shape; /* one byte of coverage a pixel; NULL when there is nothing to draw */
} Glyph;

struct Font {
    TTF_Font *faces[FACE_COUNT];
    Face chosen;
    Glyph glyphs[GLYPH_SLOTS]; /* a glyph evicts any other that hashes to its slot */
};

Font *font_open(void)
{
    if (TTF_Init() != 0)
        return NULL;
    static const char *const FILES[FACE_COUNT] = {WITCHSPACE_FONT, WITCHSPACE_HEAVY_FONT};
    Font *font = allocate(1, sizeof *font);
    for (Face face = 0; face < FACE_COUNT; face++) {
        font->faces[face] = TTF_OpenFont(FILES[face], 16);
        if (!font->faces[face]) {
            font_close(font);
            SDL_SetError("cannot open the font %s: install DejaVu Sans Mono (fonts-dejavu-core)",
                         FILES[face]);
            return NULL;
        }
        TTF_SetFontHinting(font->faces[face], TTF_HINTING_LIGHT);
    }
    return font;
}

void font_close(Font *font)
{
    if (!font)
        return;
    for (int i = 0; i < GLYPH_SLOTS; i++)
        SDL_FreeSurface(font->glyphs[i].shape);
    for (Face face = 0; face < FACE_COUNT; face++)
        TTF_CloseFont(font->faces[face]);
    TTF_Quit();
    free(font);
}

void font_choose(Font *font, Face face)
{
    font->chosen = face;
}

static int em_pixels(int size)
{
    return clamp_int((int)(size / EMS_PER_LINE), 1, SIZE_MAX_PIXELS);
}

int text_advance(int size)
{
    return (int)(em_pixels(size) * ADVANCE_EMS + 0.5);
}

/* Takes one character off the front of some text. Each broken byte counts as one. */
static int32_t take_character(const char **text)
{
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT_CHARACTER;
}

int text_width(int size, const char *text)
{
    int columns = 0;
    for (; *text; columns++)
        take_character(&text);
    return columns * text_advance(size);
}

int text_size_to_fit(int size, int columns, int width)
{
    while (size > 1 && columns * text_advance(size) > width)
        size--;
    return size;
}

static const SDL_Surface *glyph_shape(Font *font, int32_t character, int size)
{
    Glyph *glyph = &font->glyphs[((uint32_t)size * 131 + (uint32_t)character) % GLYPH_SLOTS];
    if (glyph->character != character || glyph->size != size || glyph->face != font->chosen) {
        TTF_Font *face = font->faces[font->chosen];
        SDL_FreeSurface(glyph->shape);
        TTF_SetFontSize(face, em_pixels(size));
        SDL_Surface *shape = TTF_RenderGlyph32_Shaded(
            face, character, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
        *glyph = (Glyph){character, size, font->chosen, shape};
    }
    return glyph->shape;
}

static void draw_shape(const Canvas *canvas, const SDL_Surface *shape, int left, int top,
                       Colour colour)
{
    uint32_t weight = colour_weight(colour);
    int right = min_int(left + shape->w, canvas->width);
    int bottom = min_int(top + shape->h, canvas->height);
    for (int y = max_int(top, 0); y < bottom; y++) {
        const uint8_t *coverage = (const uint8_t *)shape->pixels + (y - top) * shape->pitch;
        uint32_t *row = canvas_row(canvas, y);
        for (int x = max_int(left, 0); x < right; x++)
            if (coverage[x - left])
                row[x] = colour_over(row[x], colour, (coverage[x - left] + 1) * weight >> 8);
    }
}

void text_draw(const Canvas *canvas, Font *font, int x, int y, TextStyle style, const char *text)
{
    if (style.align != ALIGN_LEFT)
        x -= text_width(style.size, text) / (style.align == ALIGN_CENTRE ? 2 : 1);
    for (int advance = text_advance(style.size); *text && x < canvas->width; x += advance) {
        int32_t character = take_character(&text);
        const SDL_Surface *shape =
            character > ' ' ? glyph_shape(font, character, style.size) : NULL;
        if (shape)
            draw_shape(canvas, shape, x, y + (style.size - shape->h) / 2, style.colour);
    }
}
