#include "client/render/canvas.h"

#include <SDL_image.h>
#include <math.h>

#include "client/render/antialias.h"
#include "common/base/util.h"

enum {
    PIXELS_PER_PEN = 720, /* a pen is one pixel wide for each so many on the shorter side */
    ELLIPSE_SIDES_MAX = 512,
    SPECK_RADIUS = 8, /* pixels; a smaller disc is quicker to draw as all rim */
    HALO_PENS = 3,    /* how much wider a halo is than its line */
};

static Canvas canvas_on(Framebuffer *framebuffer, int width, int height, int stride)
{
    double pen = fmax(1, (double)min_int(width, height) / PIXELS_PER_PEN);
    return (Canvas){framebuffer, framebuffer->pixels, width, height, stride, pen, false, false};
}

Canvas canvas_create(int width, int height)
{
    width = max_int(width, 1);
    height = max_int(height, 1);
    return canvas_on(framebuffer_create((size_t)width * height), width, height, width);
}

Canvas canvas_wrap(uint32_t *pixels, int width, int height, int stride)
{
    return canvas_on(framebuffer_borrow(pixels, (size_t)stride * height), width, height, stride);
}

void canvas_destroy(Canvas *canvas)
{
    framebuffer_destroy(canvas->framebuffer);
    *canvas = (Canvas){0};
}

static inline uint32_t *pixel_at(const Canvas *canvas, int x, int y)
{
    return canvas->pixels + (long)y * canvas->stride + x;
}

/* The first pixel, from 0 to `limit`, whose centre is at or past `edge`. */
static inline int pixel_from(double edge, int limit)
{
    return edge > 0 ? (edge < limit ? (int)(edge + 0.5) : limit) : 0;
}

Canvas canvas_part(const Canvas *canvas, Rect area)
{
    int left = clamp_int(area.x, 0, canvas->width);
    int top = clamp_int(area.y, 0, canvas->height);
    Canvas part = *canvas;
    part.width = pixel_from((double)area.x + area.width, canvas->width) - left;
    part.height = pixel_from((double)area.y + area.height, canvas->height) - top;
    if (part.width > 0 && part.height > 0)
        part.pixels = pixel_at(canvas, left, top);
    else
        part.width = part.height = 0;
    return part;
}

void canvas_clear(const Canvas *canvas)
{
    canvas_fill(canvas, canvas_bounds(canvas), COLOUR_BLACK);
}

void canvas_span(const Canvas *canvas, int y, double left, double right, Colour colour)
{
    if (y < 0 || y >= canvas->height || !(left < right))
        return;
    int first = pixel_from(left, canvas->width);
    framebuffer_blit_span(canvas->framebuffer, pixel_at(canvas, first, y),
                          pixel_from(right, canvas->width) - first, colour);
}

void canvas_fill(const Canvas *canvas, Rect area, Colour colour)
{
    Canvas part = canvas_part(canvas, area);
    for (int y = 0; y < part.height; y++)
        framebuffer_blit_span(part.framebuffer, pixel_at(&part, 0, y), part.width, colour);
}

void canvas_blit_mask(const Canvas *canvas, const AlphaMask *mask, int left, int top, Colour colour)
{
    Canvas part = canvas_part(canvas, (Rect){left, top, mask->width, mask->height});
    for (int y = 0; y < part.height; y++) {
        const uint8_t *row = mask->coverage + (long)(y + max_int(-top, 0)) * mask->stride;
        framebuffer_blit_mask(part.framebuffer, pixel_at(&part, 0, y), row + max_int(-left, 0),
                              part.width, colour);
    }
}

void canvas_box(const Canvas *canvas, Rect area, Colour colour)
{
    int pen = (int)lround(canvas->pen);
    int between = area.height - 2 * pen;
    canvas_fill(canvas, (Rect){area.x, area.y, area.width, pen}, colour);
    canvas_fill(canvas, (Rect){area.x, area.y + area.height - pen, area.width, pen}, colour);
    canvas_fill(canvas, (Rect){area.x, area.y + pen, pen, between}, colour);
    canvas_fill(canvas, (Rect){area.x + area.width - pen, area.y + pen, pen, between}, colour);
}

void canvas_stroke(const Canvas *canvas, Point from, Point to, double pens, Colour colour)
{
    if (!isfinite(from.x + from.y + to.x + to.y + pens) || colour_weight(colour) == 0)
        return;
    double width = pens * canvas->pen;
    antialias_line(canvas, from, to, width, canvas->glow ? width + HALO_PENS * canvas->pen : 0,
                   colour);
}

void canvas_line(const Canvas *canvas, Point from, Point to, Colour colour)
{
    canvas_stroke(canvas, from, to, 1, colour);
}

void canvas_polygon(const Canvas *canvas, const Point *corners, int count, Colour colour)
{
    for (int i = 0; i < count; i++)
        canvas_line(canvas, corners[i], corners[(i + 1) % count], colour);
}

void canvas_fill_convex(const Canvas *canvas, const Point *corners, int count, Colour colour)
{
    double top = INFINITY;
    double bottom = -INFINITY;
    for (int i = 0; i < count; i++) {
        if (!isfinite(corners[i].x + corners[i].y))
            return;
        top = fmin(top, corners[i].y);
        bottom = fmax(bottom, corners[i].y);
    }
    int end = pixel_from(bottom, canvas->height);
    for (int y = pixel_from(top, canvas->height); y < end; y++) {
        double level = y + 0.5;
        double left = INFINITY;
        double right = -INFINITY;
        for (int i = 0, previous = count - 1; i < count; previous = i++) {
            Point a = corners[previous];
            Point b = corners[i];
            if ((a.y < level) == (b.y < level))
                continue;
            double x = a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y);
            left = x < left ? x : left;
            right = x > right ? x : right;
        }
        canvas_span(canvas, y, left, right, colour);
    }
}

void canvas_ellipse(const Canvas *canvas, Point centre, double radius_x, double radius_y,
                    Colour colour)
{
    if (!(radius_x > 0 && radius_y > 0))
        return;
    /* Enough sides to stay within a sixth of a pixel of the curve. */
    int sides = (int)clamp(5.5 * sqrt(fmax(radius_x, radius_y)), 12, ELLIPSE_SIDES_MAX);
    Point corners[ELLIPSE_SIDES_MAX];
    for (int i = 0; i < sides; i++) {
        double angle = 2 * PI * i / sides;
        corners[i] = (Point){centre.x + radius_x * cos(angle), centre.y + radius_y * sin(angle)};
    }
    canvas_polygon(canvas, corners, sides, colour);
}

void canvas_circle(const Canvas *canvas, Point centre, double radius, Colour colour)
{
    canvas_ellipse(canvas, centre, radius, radius, colour);
}

/* The pixels whose centres lie within these edges. */
static Rect pixels_within(const Canvas *canvas, double left, double right, double top,
                          double bottom)
{
    int x = pixel_from(left, canvas->width), y = pixel_from(top, canvas->height);
    return (Rect){x, y, pixel_from(right, canvas->width) - x,
                  pixel_from(bottom, canvas->height) - y};
}

void canvas_disc(const Canvas *canvas, Point centre, double radius, Colour colour)
{
    if (!isfinite(centre.x + centre.y + radius) || radius <= 0)
        return;
    double outer = radius + 0.5;
    double inner = radius - 0.5;
    Rect bounds = pixels_within(canvas, centre.x - outer, centre.x + outer, centre.y - outer,
                                centre.y + outer);
    if (radius < SPECK_RADIUS) {
        antialias_disc(canvas, bounds, centre, radius, colour);
        return;
    }
    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        double dy = fabs(y + 0.5 - centre.y);
        double rim = outer > dy ? sqrt(outer * outer - dy * dy) : 0;
        double solid = inner > dy ? sqrt(inner * inner - dy * dy) : 0;
        antialias_disc(canvas, pixels_within(canvas, centre.x - rim, centre.x - solid, y, y + 1),
                       centre, radius, colour);
        canvas_span(canvas, y, centre.x - solid, centre.x + solid, colour);
        antialias_disc(canvas, pixels_within(canvas, centre.x + solid, centre.x + rim, y, y + 1),
                       centre, radius, colour);
    }
}

void canvas_dot(const Canvas *canvas, Point centre, double pens, Colour colour)
{
    if (canvas->glow)
        canvas_disc(canvas, centre, (pens + HALO_PENS) * canvas->pen / 2,
                    colour_fade(colour, HALO_OPACITY));
    canvas_disc(canvas, centre, pens * canvas->pen / 2, colour);
}

bool canvas_save_png(const Canvas *canvas, const char *path)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(canvas->pixels, canvas->width, canvas->height, 32,
                                           canvas->stride * PIXEL_BYTES, SDL_PIXELFORMAT_RGB888);
    bool saved = surface && IMG_SavePNG(surface, path) == 0;
    SDL_FreeSurface(surface);
    return saved;
}
