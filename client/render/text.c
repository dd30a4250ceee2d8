#include "client/render/text.h"

#include <math.h>
#include <stdlib.h>

#include "client/render/text_shaping.h"
#include "common/base/util.h"

enum { SIZE_MAX_PIXELS = 1024, ASCII_END = 0x80 };

/* The main faces' proportions. */
#define EMS_PER_LINE 1.17
#define ASCENT_EMS 0.928
#define HEIGHT_EMS 1.164

static const PixelFace *const PIXEL_FACES[FACE_COUNT] = {
    [FACE_SPECTRUM] = &PIXEL_FACE_SPECTRUM, [FACE_C64] = &PIXEL_FACE_C64};

struct Font {
    Typefaces *typefaces;
    Face chosen;
    uint32_t ascii_glyphs[FACE_COUNT][ASCII_END];
    GlyphCache cache;
};

Font *font_open(void)
{
    Typefaces *typefaces = typefaces_open();
    if (!typefaces)
        return NULL;
    Font *font = allocate(1, sizeof *font);
    font->typefaces = typefaces;
    for (Face face = 0; face < FACE_COUNT; face++)
        for (uint32_t c = 0; c < ASCII_END; c++)
            font->ascii_glyphs[face][c] = typeface_glyph(typefaces_main(typefaces, face), c);
    return font;
}

void font_close(Font *font)
{
    if (!font)
        return;
    glyph_cache_clear(&font->cache);
    typefaces_close(font->typefaces);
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
    return column_pixels_for_em(em_pixels(size));
}

int text_width(int size, const char *text)
{
    return text_columns(text) * text_advance(size);
}

int text_size_to_fit(int size, int columns, int width)
{
    while (size > 1 && columns * text_advance(size) > width)
        size--;
    return size;
}

static bool is_ascii(const char *text)
{
    while (*text && (uint8_t)*text < ASCII_END)
        text++;
    return !*text;
}

/* Nearly all text is ASCII, which needs no shaping: each byte is one glyph in one column. */
static int place_ascii(const Font *font, TextGrid grid, const char *text,
                       PlacedGlyph glyphs[SHAPED_GLYPHS_MAX])
{
    int count = 0;
    for (int i = 0; text[i] && count < SHAPED_GLYPHS_MAX; i++) {
        uint8_t code = (uint8_t)text[i];
        GlyphKey key = {grid.typeface, font->ascii_glyphs[font->chosen][code], grid.em_pixels,
                        NULL};
        if (grid.pixel_face && pixel_face_has(code))
            key = text_grid_pixel_glyph(grid, code);
        if (code > ' ')
            glyphs[count++] = (PlacedGlyph){key, .x = i * grid.column_pixels};
    }
    return count;
}

void text_draw(const Canvas *canvas, Font *font, int x, int y, TextStyle style, const char *text)
{
    if (style.align != ALIGN_LEFT)
        x -= align_offset(style.align, text_width(style.size, text));
    int em = em_pixels(style.size);
    int baseline = y + (style.size - (int)ceil(em * HEIGHT_EMS)) / 2 + (int)ceil(em * ASCENT_EMS);
    TextGrid grid = {typefaces_main(font->typefaces, font->chosen), em, text_advance(style.size),
                     PIXEL_FACES[font->chosen]};
    PlacedGlyph glyphs[SHAPED_GLYPHS_MAX];
    int count = is_ascii(text) ? place_ascii(font, grid, text, glyphs)
                               : text_shape(font->typefaces, grid, text, glyphs);
    for (int i = 0; i < count && x + glyphs[i].x < canvas->width; i++) {
        /* A tower of accents would otherwise climb over the lines above. */
        if (abs(glyphs[i].y) > em / 2)
            continue;
        const Glyph *glyph = glyph_cache_get(&font->cache, glyphs[i].key);
        canvas_blit_mask(canvas, &glyph->mask, x + glyphs[i].x + glyph->left,
                         baseline + glyphs[i].y + glyph->top, style.colour);
    }
}
