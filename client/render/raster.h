/* The rows of a canvas that are being painted just now, and the innermost loops that paint them.
 * Nearly every pixel of a frame passes through here, so they work on several pixels at a time. The
 * result is the same as that of pixel_over(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "client/render/colour.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    uint32_t *pixels; /* the canvas's top left corner */
    int stride;       /* pixels from one row to the next */
    int width;
    int top, bottom; /* only the rows from `top` up to `bottom` may be painted */
} Raster;

static inline uint32_t *raster_row(const Raster *raster, int y)
{
    return raster->pixels + (ptrdiff_t)y * raster->stride;
}

/* The first pixel, from 0 to `limit`, whose centre is at or past `edge`. */
static inline int pixel_from(double edge, int limit)
{
    double rounded = edge + 0.5;
    rounded = rounded > 0 ? rounded : 0;
    return (int)(rounded < limit ? rounded : limit);
}

/* Fills all its rows. */
void raster_fill(const Raster *raster, Colour colour);

/* Fills `count` runs that lie side by side in row `y`. Run i has the pixels whose centres lie
 * between edges[i] and edges[i + 1]. An edge that is left of the one before it is moved up to it.
 */
void raster_runs(const Raster *raster, int y, const double *edges, const Colour *colours,
                 int count);

/* Blends through a mask with one byte for each pixel of the canvas: 0 leaves the pixel alone, and
 * 255 covers it. */
void raster_mask(const Raster *raster, const uint8_t *mask, Colour colour);
