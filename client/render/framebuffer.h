/* The pixels of one whole frame, with a flag for each block of pixels that says whether it may hold
 * anything but black.
 *
 * A large frame does not fit in the processor's cache, so drawing time depends on how much memory
 * is touched, and most of a frame is black space. Dimming the frame therefore skips the black
 * blocks. The flags stay correct only if every write goes through the functions below. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "client/render/quad.h"

enum { BLOCK_PIXELS = 32 };

typedef struct {
    uint32_t *pixels;
    bool borrowed;
    bool lit[]; /* one for each block; false only if all of it is black */
} Framebuffer;

/* Allocates `count` black pixels. */
Framebuffer *framebuffer_create(size_t count);

/* Uses the caller's pixels, whatever they hold. Nothing else may write to them afterwards. */
Framebuffer *framebuffer_borrow(uint32_t *pixels, size_t count);

void framebuffer_destroy(Framebuffer *framebuffer);

/* These draw as blit.h and colour_over() do, and also keep the flags up to date. */

void framebuffer_blit_span(Framebuffer *framebuffer, uint32_t *pixels, int count, Colour colour);
void framebuffer_blit_mask(Framebuffer *framebuffer, uint32_t *pixels, const uint8_t *mask,
                           int count, Colour colour);

static inline void framebuffer_blend_pixel(Framebuffer *framebuffer, uint32_t *pixel, Colour colour,
                                           uint32_t weight)
{
    framebuffer->lit[(size_t)(pixel - framebuffer->pixels) / BLOCK_PIXELS] = true;
    *pixel = colour_over(*pixel, colour, weight);
}

static inline void framebuffer_blend_quad(Framebuffer *framebuffer, uint32_t *pixels, Colour colour,
                                          Quad weights)
{
    size_t start = (size_t)(pixels - framebuffer->pixels);
    framebuffer->lit[start / BLOCK_PIXELS] = true;
    framebuffer->lit[(start + QUAD - 1) / BLOCK_PIXELS] = true;
    Quad blended = quad_over(quad_load(pixels), quad_of(colour & COLOUR_CHANNELS), weights);
    memcpy(pixels, &blended, sizeof blended);
}
