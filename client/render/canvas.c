#include "client/render/canvas.h"

#include <SDL_image.h>
#include <math.h>

#include "common/base/util.h"

enum {
    PIXELS_PER_PEN = 720, /* a pen is one pixel wide for each so many on the shorter side */
    ELLIPSE_SIDES_MAX = 512,
    HALO_PENS = 3, /* how much wider a halo is than its line */
};

#define HALO_OPACITY 0.16

static Canvas canvas_on(Framebuffer *framebuffer, int width, int height, int stride)
{
    double pen = fmax(1, (double)min_int(width, height) / PIXELS_PER_PEN);
    return (Canvas){framebuffer, framebuffer->pixels, width, height, stride, pen, false};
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

/* Blends a colour into a pixel by the share of it that a shape covers. The curve approximates the
 * display's gamma; without it a sloping line varies in brightness along its length. */
static inline void blend_coverage(Framebuffer *framebuffer, uint32_t *pixel, Colour colour,
                                  double share)
{
    uint32_t weight = (uint32_t)(WEIGHT_OPAQUE * share * (1.7 - 0.7 * share) + 0.5);
    framebuffer_blend_pixel(framebuffer, pixel, colour,
                            weight * colour_weight(colour) / WEIGHT_OPAQUE);
}

/* How much of pixel `index` lies between `low` and `high`, given that some does. */
static inline double overlap(int index, double low, double high)
{
    return (high < index + 1 ? high : index + 1) - (low > index ? low : index);
}

/* A canvas whose axes may be swapped, so that x is the line's major axis. */
typedef struct {
    Framebuffer *framebuffer;
    uint32_t *pixels;
    int width, height;
    long x_step, y_step;
} Grid;

static void draw_shallow(Grid grid, Point from, Point to, double width, Colour colour)
{
    double slope = to.x != from.x ? (to.y - from.y) / (to.x - from.x) : 0;
    double stretch = sqrt(1 + slope * slope);
    double half = width / 2 * stretch;
    double cap = width / 2 / stretch;
    double start = fmax(fmin(from.x, to.x) - cap, 0);
    double end = fmin(fmax(from.x, to.x) + cap, grid.width);
    if (!(start < end))
        return;
    for (int x = (int)start; x < end; x++) {
        double middle = from.y + (x + 0.5 - from.x) * slope;
        double low = clamp(middle - half, 0, grid.height);
        double high = clamp(middle + half, 0, grid.height);
        if (!(low < high))
            continue;
        double along = overlap(x, start, end);
        uint32_t *column = grid.pixels + x * grid.x_step;
        int first = (int)low;
        int last = min_int((int)high, grid.height - 1);
        blend_coverage(grid.framebuffer, column + first * grid.y_step, colour,
                       along * overlap(first, low, high));
        for (int y = first + 1; y < last; y++)
            blend_coverage(grid.framebuffer, column + y * grid.y_step, colour, along);
        if (last > first)
            blend_coverage(grid.framebuffer, column + last * grid.y_step, colour,
                           along * (high - last));
    }
}

static void draw_line(const Canvas *canvas, Point from, Point to, double width, Colour colour)
{
    Grid rows = {canvas->framebuffer, canvas->pixels, canvas->width, canvas->height, 1,
                 canvas->stride};
    Grid columns = {canvas->framebuffer, canvas->pixels, canvas->height,
                    canvas->width,       canvas->stride, 1};
    if (fabs(to.x - from.x) >= fabs(to.y - from.y))
        draw_shallow(rows, from, to, width, colour);
    else
        draw_shallow(columns, (Point){from.y, from.x}, (Point){to.y, to.x}, width, colour);
}

void canvas_stroke(const Canvas *canvas, Point from, Point to, double pens, Colour colour)
{
    if (!isfinite(from.x + from.y + to.x + to.y + pens))
        return;
    double width = pens * canvas->pen;
    if (canvas->glow)
        draw_line(canvas, from, to, width + HALO_PENS * canvas->pen,
                  colour_fade(colour, HALO_OPACITY));
    draw_line(canvas, from, to, width, colour);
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

static void draw_disc_rim(const Canvas *canvas, int y, double left, double right, Point centre,
                          double radius, Colour colour)
{
    double dy = y + 0.5 - centre.y;
    int end = pixel_from(right, canvas->width);
    for (int x = pixel_from(left, canvas->width); x < end; x++) {
        double dx = x + 0.5 - centre.x;
        double share = radius + 0.5 - sqrt(dx * dx + dy * dy);
        if (share > 0)
            blend_coverage(canvas->framebuffer, pixel_at(canvas, x, y), colour, clamp(share, 0, 1));
    }
}

void canvas_disc(const Canvas *canvas, Point centre, double radius, Colour colour)
{
    if (!isfinite(centre.x + centre.y + radius) || radius <= 0)
        return;
    double outer = radius + 0.5;
    double inner = radius - 0.5;
    int end = pixel_from(centre.y + outer, canvas->height);
    for (int y = pixel_from(centre.y - outer, canvas->height); y < end; y++) {
        double dy = fabs(y + 0.5 - centre.y);
        double rim = outer > dy ? sqrt(outer * outer - dy * dy) : 0;
        double solid = inner > dy ? sqrt(inner * inner - dy * dy) : 0;
        draw_disc_rim(canvas, y, centre.x - rim, centre.x - solid, centre, radius, colour);
        canvas_span(canvas, y, centre.x - solid, centre.x + solid, colour);
        draw_disc_rim(canvas, y, centre.x + solid, centre.x + rim, centre, radius, colour);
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
