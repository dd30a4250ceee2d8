/* A rectangle of pixels, and the shapes that can be drawn on it.
 *
 * A canvas is a small value that points at pixels. canvas_part() gives another onto part of the
 * same pixels, with its own origin, and nothing drawn on a canvas ever leaves it. Coordinates run
 * right and down from the top left corner; the first pixel's centre is (0.5, 0.5). Shapes are
 * anti-aliased and take any coordinates: those that are not finite draw nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* 0xAARRGGBB, where AA is opacity. Pixels are SDL_PIXELFORMAT_RGB888: their top byte is unused. */
typedef uint32_t Colour;

#define COLOUR_BLACK 0xFF000000u
#define COLOUR_WHITE 0xFFFFFFFFu

typedef struct {
    double x, y;
} Point;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    uint32_t *pixels;
    int width, height;
    int stride; /* pixels from one row to the next */
    double pen; /* the width of lines, in pixels; it starts in proportion to the whole picture */
    bool glow;  /* lines have a halo */
} Canvas;

/* The same colour with its opacity scaled by `share`, from 0 to 1. */
Colour colour_fade(Colour colour, double share);
Colour colour_mix(Colour a, Colour b, double share_of_b);

/* `colour` laid over a pixel with a weight from 0 to 256. */
static inline uint32_t colour_over(uint32_t pixel, Colour colour, uint32_t weight)
{
    uint32_t red_blue = (colour & 0xFF00FF) * weight + (pixel & 0xFF00FF) * (256 - weight);
    uint32_t green = (colour & 0xFF00) * weight + (pixel & 0xFF00) * (256 - weight);
    return ((red_blue & 0xFF00FF00) | (green & 0xFF0000)) >> 8;
}

/* A colour's opacity, from 0 to 256. */
static inline uint32_t colour_weight(Colour colour)
{
    return (colour >> 24) + (colour >> 31);
}

/* A black canvas that owns its pixels until canvas_destroy(). */
Canvas canvas_create(int width, int height);
void canvas_destroy(Canvas *canvas);

/* A canvas onto somebody else's pixels, such as a locked texture's. */
Canvas canvas_wrap(uint32_t *pixels, int width, int height, int stride);

/* The part of `area` that lies on the canvas. */
Canvas canvas_part(const Canvas *canvas, Rect area);

static inline Rect canvas_bounds(const Canvas *canvas)
{
    return (Rect){0, 0, canvas->width, canvas->height};
}

static inline uint32_t *canvas_row(const Canvas *canvas, int y)
{
    return canvas->pixels + (long)y * canvas->stride;
}

void canvas_clear(const Canvas *canvas);
void canvas_fill(const Canvas *canvas, Rect area, Colour colour);

/* Fills the pixels of row `y` whose centres lie between `left` and `right`. */
void canvas_span(const Canvas *canvas, int y, double left, double right, Colour colour);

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
