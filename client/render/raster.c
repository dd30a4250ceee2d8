#include "client/render/raster.h"

#include "client/render/quad.h"
#include "common/base/util.h"
#include "common/base/vectors.h"

/* Two quads. A processor without vectors this wide does each half in turn. */
enum { OCTET = 2 * QUAD };
typedef uint32_t Octet __attribute__((vector_size(OCTET * sizeof(uint32_t))));
typedef uint16_t OctetPairs __attribute__((vector_size(sizeof(Octet))));

/* The last pixels may overlap those before them, which does no harm. */
static ALWAYS_INLINE void fill(uint32_t *pixels, int count, uint32_t pixel)
{
    if (count >= OCTET) {
        Octet octet = (Octet){0} + pixel;
        uint32_t *last = pixels + count - OCTET;
        for (; pixels < last; pixels += OCTET)
            memcpy(pixels, &octet, sizeof octet);
        memcpy(last, &octet, sizeof octet);
    } else if (count >= QUAD) {
        quad_store(pixels, quad_of(pixel));
        quad_store(pixels + count - QUAD, quad_of(pixel));
    } else {
        pixels[0] = pixels[count / 2] = pixels[count - 1] = pixel;
    }
}

/* The last quad may overlap those before it, so it is worked out before they are changed. */
static ALWAYS_INLINE void blend(uint32_t *pixels, int count, uint32_t pixel, uint32_t weight)
{
    if (count < QUAD) {
        for (int i = 0; i < count; i++)
            pixels[i] = pixel_over(pixels[i], pixel, weight);
        return;
    }
    uint32_t *last = pixels + count - QUAD;
    Quad end = quad_over(quad_load(last), quad_of(pixel), quad_of(weight));
    OctetPairs over = (OctetPairs)((Octet){0} + pixel), under;
    OctetPairs weights = (OctetPairs){0} + (uint16_t)weight;
    for (; pixels + QUAD <= last; pixels += OCTET) {
        memcpy(&under, pixels, sizeof under);
        under = CHANNEL_PAIRS_OVER(under, over, weights);
        memcpy(pixels, &under, sizeof under);
    }
    if (pixels < last)
        quad_store(pixels, quad_over(quad_load(pixels), quad_of(pixel), quad_of(weight)));
    quad_store(last, end);
}

static ALWAYS_INLINE void paint_span(uint32_t *pixels, int count, Colour colour)
{
    uint32_t weight = colour_weight(colour);
    if (count > 0 && weight == WEIGHT_OPAQUE)
        fill(pixels, count, pixel_of(colour));
    else if (weight > 0)
        blend(pixels, count, pixel_of(colour), weight);
}

WIDEST_VECTORS void raster_fill(const Raster *raster, Colour colour)
{
    /* A long memset() does not wait to read the memory that it overwrites. */
    bool zeroes = colour == COLOUR_BLACK && pixel_of(colour) == 0;
    for (int y = raster->top; y < raster->bottom; y++)
        if (zeroes)
            memset(raster_row(raster, y), 0, (size_t)raster->width * PIXEL_BYTES);
        else
            paint_span(raster_row(raster, y), raster->width, colour);
}

WIDEST_VECTORS void raster_runs(const Raster *raster, int y, const double *edges,
                                const Colour *colours, int count)
{
    uint32_t *row = raster_row(raster, y);
    int width = raster->width, left = pixel_from(edges[0], width);
    for (int i = 0; i < count; i++) {
        int right = max_int(pixel_from(edges[i + 1], width), left);
        paint_span(row + left, right - left, colours[i]);
        left = right;
    }
}

WIDEST_VECTORS void raster_mask(const Raster *raster, const uint8_t *mask, Colour colour)
{
    /* One multiplication maps the mask's 255 to a full weight and applies the colour's opacity. */
    uint32_t scale = colour_weight(colour) * (WEIGHT_OPAQUE + 2), pixel = pixel_of(colour);
    int width = raster->width;
    for (int y = raster->top; y < raster->bottom; y++) {
        uint32_t *row = raster_row(raster, y);
        const uint8_t *covered = mask + (ptrdiff_t)y * width;
        int x = 0;
        for (; x + QUAD <= width; x += QUAD) {
            Quad weights =
                (Quad){covered[x], covered[x + 1], covered[x + 2], covered[x + 3]} * scale >> 16;
            quad_store(row + x, quad_over(quad_load(row + x), quad_of(pixel), weights));
        }
        for (; x < width; x++)
            row[x] = pixel_over(row[x], pixel, covered[x] * scale >> 16);
    }
}
