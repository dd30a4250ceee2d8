#include "client/render/glyph_cache.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum {
    SLOTS_PER_SIZE = 131, /* so that ASCII in one size never evicts that in the next */
    DOT_COLUMNS = 3,      /* a code point has 21 bits */
    DOT_ROWS = 7,
    UNLIT_DOT_COVERAGE = 70,
    BGRA_BYTES = 4,
};

/* Gives the glyph a blank mask, and returns its bytes. */
static uint8_t *make_mask(Glyph *glyph, int width, int height)
{
    uint8_t *coverage = allocate((size_t)width * height + 1, 1);
    glyph->mask = (AlphaMask){coverage, width, height};
    return coverage;
}

static void render_bits(Glyph *glyph)
{
    int dot_width = max_int(glyph->key.em_pixels / 6, 1);
    int dot_height = max_int(glyph->key.em_pixels / 8, 1);
    int width = DOT_COLUMNS * dot_width, height = DOT_ROWS * dot_height;
    uint8_t *coverage = make_mask(glyph, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int bit = (height - 1 - y) / dot_height * DOT_COLUMNS + (width - 1 - x) / dot_width;
            coverage[y * width + x] = glyph->key.number >> bit & 1 ? 255 : UNLIT_DOT_COVERAGE;
        }
    glyph->top = -height;
}

/* As tall as an outline face. It is rounded to whole rows of dots, which are crisper, if that
 * changes it little. */
static int pixel_face_height(int em_pixels)
{
    const double height_ems = 0.85, tolerance = 0.12;
    double wanted = em_pixels * height_ems,
           crisp = round(wanted / PIXEL_FACE_SIDE) * PIXEL_FACE_SIDE;
    return (int)(fabs(crisp - wanted) <= tolerance * wanted ? crisp : ceil(wanted));
}

/* A column is seldom a multiple of 8 pixels wide, so a pixel is shaded by how much of it the dots
 * cover. It is sampled on a grid of 8 by 8, in which every dot is a whole number of samples. */
static void render_pixel_face(Glyph *glyph)
{
    enum { SIDE = PIXEL_FACE_SIDE };
    int width = column_pixels_for_em(glyph->key.em_pixels);
    int height = pixel_face_height(glyph->key.em_pixels);
    uint8_t *coverage = make_mask(glyph, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int lit = 0;
            for (int sample = 0; sample < SIDE * SIDE; sample++)
                lit += pixel_face_dot(glyph->key.pixel_face, glyph->key.number,
                                      (x * SIDE + sample % SIDE) / width,
                                      (y * SIDE + sample / SIDE) / height);
            coverage[y * width + x] = (uint8_t)(lit * UINT8_MAX / (SIDE * SIDE));
        }
    glyph->top = -height * PIXEL_FACE_ASCENT / SIDE;
}

static void render_outline(Glyph *glyph)
{
    FT_Face face = glyph->key.typeface->outlines;
    if (FT_Set_Pixel_Sizes(face, 0, glyph->key.em_pixels) != 0 ||
        FT_Load_Glyph(face, glyph->key.number,
                      FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
        return;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    int width = (int)bitmap->width, height = (int)bitmap->rows;
    uint8_t *coverage = make_mask(glyph, width, height);
    for (ptrdiff_t y = 0; y < height && width > 0; y++)
        memcpy(coverage + y * width, bitmap->buffer + y * bitmap->pitch, width);
    glyph->left = face->glyph->bitmap_left;
    glyph->top = -face->glyph->bitmap_top;
}

/* The mean brightness of part of a colour picture. */
static uint8_t mean_brightness(const FT_Bitmap *bitmap, Rect part)
{
    int sum = 0;
    for (ptrdiff_t y = part.y; y < part.y + part.height; y++)
        for (ptrdiff_t x = part.x; x < part.x + part.width; x++) {
            const uint8_t *pixel = bitmap->buffer + y * bitmap->pitch + x * BGRA_BYTES;
            sum += max_int(pixel[0], max_int(pixel[1], pixel[2]));
        }
    return (uint8_t)(sum / (part.width * part.height));
}

/* Colour emoji fonts hold pictures of fixed sizes. The largest is scaled, and drawn in one ink like
 * any other text. */
static void render_picture(Glyph *glyph)
{
    FT_Face face = glyph->key.typeface->outlines;
    if (FT_Select_Size(face, face->num_fixed_sizes - 1) != 0 ||
        FT_Load_Glyph(face, glyph->key.number, FT_LOAD_COLOR) != 0 ||
        face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
        return;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    int from = max_int(face->size->metrics.y_ppem, 1), to = glyph->key.em_pixels;
    int width = (int)bitmap->width * to / from, height = (int)bitmap->rows * to / from;
    int step = max_int(from / to, 1);
    uint8_t *coverage = make_mask(glyph, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            coverage[y * width + x] =
                mean_brightness(bitmap, (Rect){x * from / to, y * from / to, step, step});
    glyph->left = face->glyph->bitmap_left * to / from;
    glyph->top = -face->glyph->bitmap_top * to / from;
}

const Glyph *glyph_cache_get(GlyphCache *cache, GlyphKey key)
{
    Glyph *glyph =
        &cache->slots[((uint32_t)key.em_pixels * SLOTS_PER_SIZE + key.number) % GLYPH_SLOTS];
    if (glyph->key.number == key.number && glyph->key.em_pixels == key.em_pixels &&
        glyph->key.typeface == key.typeface && glyph->key.pixel_face == key.pixel_face)
        return glyph;

    free((void *)glyph->mask.coverage);
    *glyph = (Glyph){.key = key};
    if (key.pixel_face)
        render_pixel_face(glyph);
    else if (!key.typeface)
        render_bits(glyph);
    else if (FT_HAS_COLOR(key.typeface->outlines) && FT_HAS_FIXED_SIZES(key.typeface->outlines))
        render_picture(glyph);
    else
        render_outline(glyph);
    return glyph;
}

void glyph_cache_clear(GlyphCache *cache)
{
    for (int i = 0; i < GLYPH_SLOTS; i++) {
        free((void *)cache->slots[i].mask.coverage);
        cache->slots[i] = (Glyph){0};
    }
}
