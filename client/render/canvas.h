/* A rectangle of pixels, and the 2D shapes that can be drawn on it.
 *
 * A canvas is a small value that points at pixels. canvas_part() returns a canvas for part of the
 * same pixels, with its own origin. All drawing is clipped to the canvas. Coordinates run right and
 * down from the top left corner; the first pixel's centre is (0.5, 0.5). Shapes are anti-aliased
 * and accept any coordinates; one that is not finite draws nothing.
 *
 * Shapes are queued, and reach the pixels when the canvas is flushed or read.
 *
 * Line widths are given in pens. A pen is the default line width, which grows with the
 * resolution. */
#pragma once

#include "client/render/framebuffer.h"

typedef struct {
    Framebuffer *framebuffer; /* the whole picture */
    int left, top;            /* where this canvas lies on that */
    int width, height;
    double pen; /* the default line width, in pixels */
    bool glow;  /* lines have a halo */
    bool curve; /* lines have no end caps, which would overlap as beads along a faint curve */
} Canvas;

/* Allocates a black canvas. */
Canvas canvas_create(int width, int height);

/* A canvas for the caller's pixels, such as a window's. */
Canvas canvas_wrap(uint32_t *pixels, int width, int height, int stride);

/* Frees a canvas from canvas_create() or canvas_wrap(). Never call it on a part. */
void canvas_destroy(Canvas *canvas);

/* The part of `area` that lies on the canvas. */
Canvas canvas_part(const Canvas *canvas, Rect area);

static inline Rect canvas_bounds(const Canvas *canvas)
{
    return (Rect){0, 0, canvas->width, canvas->height};
}

/* Paints all that has been drawn on the whole picture. */
static inline void canvas_flush(const Canvas *canvas)
{
    framebuffer_flush(canvas->framebuffer);
}

/* A row of pixels, for reading. */
const uint32_t *canvas_row(const Canvas *canvas, int y);

/* For a new kind of shape: framebuffer_queue(), for rows of this canvas. */
static inline void *canvas_queue(const Canvas *canvas, int top, int bottom, Painter *paint,
                                 size_t bytes)
{
    Rect area = {canvas->left, canvas->top, canvas->width, canvas->height};
    return framebuffer_queue(canvas->framebuffer, area, top, bottom, paint, bytes);
}

void canvas_clear(const Canvas *canvas);
void canvas_fill(const Canvas *canvas, Rect area, Colour colour);

/* Fills the pixels of row `y` whose centres lie between `left` and `right`. */
void canvas_span(const Canvas *canvas, int y, double left, double right, Colour colour);

/* An 8-bit coverage image, such as a glyph. */
typedef struct {
    const uint8_t *coverage; /* of each pixel, from 0 to 255 */
    int width, height;
} AlphaMask;

/* Draws `colour` through a mask whose top left corner is at (`left`, `top`). */
void canvas_blit_mask(const Canvas *canvas, const AlphaMask *mask, int left, int top,
                      Colour colour);

/* A crisp outline, one pen wide, just inside `area`. */
void canvas_box(const Canvas *canvas, Rect area, Colour colour);

void canvas_line(const Canvas *canvas, Point from, Point to, Colour colour);

/* A line `pens` times the usual width. */
void canvas_stroke(const Canvas *canvas, Point from, Point to, double pens, Colour colour);

/* A closed outline. */
void canvas_polygon(const Canvas *canvas, const Point *corners, int count, Colour colour);

/* Fills a convex polygon, with hard edges. */
void canvas_fill_convex(const Canvas *canvas, const Point *corners, int count, Colour colour);

void canvas_circle(const Canvas *canvas, Point centre, double radius, Colour colour);
void canvas_ellipse(const Canvas *canvas, Point centre, double radius_x, double radius_y,
                    Colour colour);
void canvas_disc(const Canvas *canvas, Point centre, double radius, Colour colour);

/* A disc `pens` pen widths across. */
void canvas_dot(const Canvas *canvas, Point centre, double pens, Colour colour);

/* On failure SDL_GetError() says why. */
bool canvas_save_png(const Canvas *canvas, const char *path);
