#include "client/render/framebuffer.h"

#include <stdlib.h>
#include <string.h>

#include "client/render/blit.h"
#include "common/base/util.h"

/* The number of blocks needed to cover `count` pixels. */
static size_t blocks_in(size_t count)
{
    return (count + BLOCK_PIXELS - 1) / BLOCK_PIXELS;
}

static Framebuffer *framebuffer_on(uint32_t *pixels, size_t count, bool borrowed)
{
    Framebuffer *framebuffer = allocate(1, sizeof *framebuffer + blocks_in(count));
    framebuffer->pixels = pixels;
    framebuffer->borrowed = borrowed;
    memset(framebuffer->lit, borrowed, blocks_in(count));
    return framebuffer;
}

Framebuffer *framebuffer_create(size_t count)
{
    return framebuffer_on(allocate(count, PIXEL_BYTES), count, false);
}

Framebuffer *framebuffer_borrow(uint32_t *pixels, size_t count)
{
    return framebuffer_on(pixels, count, true);
}

void framebuffer_destroy(Framebuffer *framebuffer)
{
    if (framebuffer && !framebuffer->borrowed)
        free(framebuffer->pixels);
    free(framebuffer);
}

/* The functions below work on the pixels from `start` up to, but not including, `end`. The range
 * must not be empty. */

static void mark_lit(Framebuffer *framebuffer, size_t start, size_t end)
{
    size_t first = start / BLOCK_PIXELS, last = (end - 1) / BLOCK_PIXELS;
    framebuffer->lit[first] = framebuffer->lit[last] = true;
    if (last > first + 1) /* most runs are too short to be worth the call */
        memset(framebuffer->lit + first, true, last - first);
}

/* Returns the first pixel whose block's flag equals `lit`, or `end` if there is none. */
static size_t find(const Framebuffer *framebuffer, bool lit, size_t start, size_t end)
{
    size_t first = start / BLOCK_PIXELS;
    const bool *found = memchr(framebuffer->lit + first, lit, blocks_in(end) - first);
    size_t pixel = found ? (size_t)(found - framebuffer->lit) * BLOCK_PIXELS : end;
    return pixel > start ? pixel : start;
}

static void dim(Framebuffer *framebuffer, size_t start, size_t end, Colour black)
{
    while (start < end && (start = find(framebuffer, true, start, end)) < end) {
        size_t stop = find(framebuffer, false, start, end);
        blit_span(framebuffer->pixels + start, (int)(stop - start), black);
        start = stop;
    }
}

/* One long write is faster than picking out the lit blocks. */
static void erase(Framebuffer *framebuffer, size_t start, size_t end)
{
    memset(framebuffer->pixels + start, 0, (end - start) * PIXEL_BYTES);
    for (size_t i = blocks_in(start); i < end / BLOCK_PIXELS; i++)
        framebuffer->lit[i] = false;
}

void framebuffer_blit_span(Framebuffer *framebuffer, uint32_t *pixels, int count, Colour colour)
{
    if (count <= 0 || colour_weight(colour) == 0)
        return;
    size_t start = (size_t)(pixels - framebuffer->pixels);
    if (colour & COLOUR_CHANNELS) {
        mark_lit(framebuffer, start, start + count);
        blit_span(pixels, count, colour);
    } else if (colour == COLOUR_BLACK) {
        erase(framebuffer, start, start + count);
    } else {
        dim(framebuffer, start, start + count, colour);
    }
}

void framebuffer_blit_mask(Framebuffer *framebuffer, uint32_t *pixels, const uint8_t *mask,
                           int count, Colour colour)
{
    if (count <= 0)
        return;
    size_t start = (size_t)(pixels - framebuffer->pixels);
    mark_lit(framebuffer, start, start + count);
    blit_mask(pixels, mask, count, colour);
}
