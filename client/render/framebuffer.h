/* The pixels of one whole frame, and the shapes that are waiting to be painted on them.
 *
 * A large frame does not fit in the processor's cache, and most of its pixels are painted several
 * times. So shapes are queued, and the frame is then painted one strip of rows at a time. A strip
 * stays in the cache while all its shapes are painted, in the order in which they were queued. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "client/render/raster.h"

enum { STRIP_ROWS = 32, SHAPE_BYTES_MAX = 1 << 19 };

typedef struct ShapeQueue ShapeQueue;

typedef struct {
    uint32_t *pixels; /* up to date only after framebuffer_flush() */
    int width, height;
    int stride; /* pixels from one row to the next */
    bool borrowed;
    ShapeQueue *queue;
} Framebuffer;

/* Uses the caller's `pixels`, or allocates black ones if that is NULL. */
Framebuffer *framebuffer_create(uint32_t *pixels, int width, int height, int stride);

/* Shapes that are still queued are never painted. */
void framebuffer_destroy(Framebuffer *framebuffer);

/* Paints the raster's rows of one shape. */
typedef void Painter(const Raster *raster, const void *shape);

/* Queues a shape that lies in `area` of the frame, in that area's rows from `top` up to `bottom`.
 * Returns `bytes` of room, which the caller must fill with all that `paint` will need. */
void *framebuffer_queue(Framebuffer *framebuffer, Rect area, int top, int bottom, Painter *paint,
                        size_t bytes);

void framebuffer_flush(Framebuffer *framebuffer);
