#include "client/render/blit.h"

#include "client/render/quad.h"

enum { PREFETCH_PIXELS = 256 };

/* Prefetches to the right, where the next drawing usually is. The processor cannot predict this for
 * text, which advances along dozens of rows at once. */
static inline void quad_store(uint32_t *pixels, Quad quad)
{
    __builtin_prefetch(pixels + PREFETCH_PIXELS, 1);
    memcpy(pixels, &quad, sizeof quad);
}

/* `count` must be at least four. The last four pixels may overlap the four before them, so they are
 * blended first, from pixels that have not been changed yet. */
static void blend_quads(uint32_t *pixels, int count, Quad colours, Quad weights)
{
    uint32_t *last = pixels + count - QUAD;
    Quad end = quad_over(quad_load(last), colours, weights);
    for (; pixels < last; pixels += QUAD)
        quad_store(pixels, quad_over(quad_load(pixels), colours, weights));
    quad_store(last, end);
}

static void fill_quads(uint32_t *pixels, int count, Quad colours)
{
    uint32_t *last = pixels + count - QUAD;
    for (; pixels < last; pixels += QUAD)
        quad_store(pixels, colours);
    quad_store(last, colours);
}

void blit_span(uint32_t *pixels, int count, Colour colour)
{
    uint32_t weight = colour_weight(colour);
    Quad colours = quad_of(colour & COLOUR_CHANNELS);
    if (count < QUAD)
        for (int i = 0; i < count; i++)
            pixels[i] = colour_over(pixels[i], colour, weight);
    else if (weight == WEIGHT_OPAQUE)
        fill_quads(pixels, count, colours);
    else
        blend_quads(pixels, count, colours, quad_of(weight));
}

void blit_mask(uint32_t *pixels, const uint8_t *mask, int count, Colour colour)
{
    /* One multiplication maps the mask's 255 to a full weight and applies the colour's opacity. */
    uint32_t scale = colour_weight(colour) * (WEIGHT_OPAQUE + 2);
    Quad colours = quad_of(colour & COLOUR_CHANNELS);
    for (; count >= QUAD; count -= QUAD, pixels += QUAD, mask += QUAD) {
        Quad weights = (Quad){mask[0], mask[1], mask[2], mask[3]} * scale >> 16;
        quad_store(pixels, quad_over(quad_load(pixels), colours, weights));
    }
    for (int i = 0; i < count; i++)
        pixels[i] = colour_over(pixels[i], colour, mask[i] * scale >> 16);
}
