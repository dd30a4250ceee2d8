#include "client/render/text.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "common/base/util.h"

enum {
    GLYPH_SLOTS = 8191,
    SLOTS_PER_SIZE = 131, /* so that ASCII in one size never evicts that in the next */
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
    SDL_Surface *picture; /* NULL when there is nothing to draw */
    AlphaMask mask;       /* the rows of the picture that have any ink */
    int top;              /* of the mask, below the top of the line */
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
        SDL_FreeSurface(font->glyphs[i].picture);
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

static bool row_is_blank(const AlphaMask *mask, int y)
{
    for (int x = 0; x < mask->width; x++)
        if (mask->coverage[y * mask->stride + x])
            return false;
    return true;
}

/* Drops a glyph's blank rows, which are nearly half of the line's height for most letters. */
static void trim(Glyph *glyph)
{
    AlphaMask *mask = &glyph->mask;
    while (mask->height > 0 && row_is_blank(mask, mask->height - 1))
        mask->height--;
    for (; mask->height > 0 && row_is_blank(mask, 0); mask->height--, glyph->top++)
        mask->coverage += mask->stride;
}

static Glyph glyph_render(Font *font, int32_t character, int size)
{
    TTF_Font *face = font->faces[font->chosen];
    TTF_SetFontSize(face, em_pixels(size));
    /* White on black makes each byte of the picture its coverage. */
    SDL_Surface *picture = TTF_RenderGlyph32_Shaded(
        face, character, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    Glyph glyph = {.character = character, .size = size, .face = font->chosen, .picture = picture};
    if (picture) {
        glyph.mask = (AlphaMask){picture->pixels, picture->w, picture->h, picture->pitch};
        glyph.top = (size - picture->h) / 2;
        trim(&glyph);
    }
    return glyph;
}

static const Glyph *glyph_find(Font *font, int32_t character, int size)
{
    Glyph *glyph =
        &font->glyphs[((uint32_t)size * SLOTS_PER_SIZE + (uint32_t)character) % GLYPH_SLOTS];
    if (glyph->character != character || glyph->size != size || glyph->face != font->chosen) {
        SDL_FreeSurface(glyph->picture);
        *glyph = glyph_render(font, character, size);
    }
    return glyph;
}

void text_draw(const Canvas *canvas, Font *font, int x, int y, TextStyle style, const char *text)
{
    if (style.align != ALIGN_LEFT)
        x -= text_width(style.size, text) / (style.align == ALIGN_CENTRE ? 2 : 1);
    for (int advance = text_advance(style.size); *text && x < canvas->width; x += advance) {
        int32_t character = take_character(&text);
        if (character <= ' ')
            continue;
        const Glyph *glyph = glyph_find(font, character, style.size);
        canvas_blit_mask(canvas, &glyph->mask, x, y + glyph->top, style.colour);
    }
}
