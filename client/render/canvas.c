#include "client/render/canvas.h"

#include <SDL_image.h>
#include <math.h>
#include <string.h>

#include "client/render/antialias.h"
#include "common/base/util.h"

enum {
    PIXELS_PER_PEN = 720, /* a pen is one pixel wide for each so many on the shorter side */
    ELLIPSE_SIDES_MAX = 512,
    HALO_PENS = 3, /* how much wider a halo is than its line */
};

Canvas canvas_wrap(uint32_t *pixels, int width, int height, int stride)
{
    return (Canvas){.framebuffer = framebuffer_create(pixels, width, height, stride),
                    .width = width,
                    .height = height,
                    .pen = fmax(1, (double)min_int(width, height) / PIXELS_PER_PEN)};
}

Canvas canvas_create(int width, int height)
{
    width = max_int(width, 1);
    return canvas_wrap(NULL, width, max_int(height, 1), width);
}

void canvas_destroy(Canvas *canvas)
{
    framebuffer_destroy(canvas->framebuffer);
    *canvas = (Canvas){0};
}

const uint32_t *canvas_row(const Canvas *canvas, int y)
{
    canvas_flush(canvas);
    const Framebuffer *framebuffer = canvas->framebuffer;
    return framebuffer->pixels + (ptrdiff_t)(canvas->top + y) * framebuffer->stride + canvas->left;
}

Canvas canvas_part(const Canvas *canvas, Rect area)
{
    int left = clamp_int(area.x, 0, canvas->width);
    int top = clamp_int(area.y, 0, canvas->height);
    Canvas part = *canvas;
    part.width = pixel_from((double)area.x + area.width, canvas->width) - left;
    part.height = pixel_from((double)area.y + area.height, canvas->height) - top;
    part.left += left;
    part.top += top;
    if (part.width <= 0 || part.height <= 0)
        part.width = part.height = 0;
    return part;
}

void canvas_clear(const Canvas *canvas)
{
    canvas_fill(canvas, canvas_bounds(canvas), COLOUR_BLACK);
}

static void paint_fill(const Raster *raster, const void *shape)
{
    raster_fill(raster, *(const Colour *)shape);
}

void canvas_fill(const Canvas *canvas, Rect area, Colour colour)
{
    Canvas part = canvas_part(canvas, area);
    if (part.height > 0 && colour_weight(colour) > 0)
        *(Colour *)canvas_queue(&part, 0, part.height, paint_fill, sizeof colour) = colour;
}

void canvas_span(const Canvas *canvas, int y, double left, double right, Colour colour)
{
    int first = pixel_from(left, canvas->width);
    if (left < right)
        canvas_fill(canvas, (Rect){first, y, pixel_from(right, canvas->width) - first, 1}, colour);
}

typedef struct {
    Colour colour;
    uint8_t coverage[];
} MaskShape;

static void paint_mask(const Raster *raster, const void *shape)
{
    const MaskShape *mask = shape;
    raster_mask(raster, mask->coverage, mask->colour);
}

/* The mask is copied, because a glyph may leave its cache before it is painted. It goes a few rows
 * at a time, so that even the largest fits the queue. */
void canvas_blit_mask(const Canvas *canvas, const AlphaMask *mask, int left, int top, Colour colour)
{
    for (int done = 0; done < mask->height; done += STRIP_ROWS) {
        int rows = min_int(STRIP_ROWS, mask->height - done);
        Canvas part = canvas_part(canvas, (Rect){left, top + done, mask->width, rows});
        if (part.height == 0)
            continue;
        MaskShape *shape = canvas_queue(&part, 0, part.height, paint_mask,
                                        sizeof *shape + (size_t)part.width * part.height);
        shape->colour = colour;
        ptrdiff_t first_row = part.top - canvas->top - top;
        const uint8_t *from = mask->coverage + first_row * mask->width + max_int(-left, 0);
        if (part.width == mask->width)
            memcpy(shape->coverage, from, (size_t)part.width * part.height);
        else
            for (ptrdiff_t y = 0; y < part.height; y++)
                memcpy(shape->coverage + y * part.width, from + y * mask->width, part.width);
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

typedef struct {
    Colour colour;
    int count;
    Point corners[];
} Convex;

static void paint_convex(const Raster *raster, const void *shape)
{
    const Convex *convex = shape;
    /* Each row is crossed by two sides: one that runs down the canvas, and one that runs up. */
    double edges[STRIP_ROWS][2] = {0};
    for (int i = 0, previous = convex->count - 1; i < convex->count; previous = i++) {
        Point a = convex->corners[previous], b = convex->corners[i];
        bool down = a.y < b.y;
        int first = max_int(pixel_from(down ? a.y : b.y, raster->bottom), raster->top);
        int end = pixel_from(down ? b.y : a.y, raster->bottom);
        double slope = (b.x - a.x) / (b.y - a.y);
        for (int y = first; y < end; y++)
            edges[y - raster->top][down] = a.x + slope * (y + 0.5 - a.y);
    }
    for (int y = raster->top; y < raster->bottom; y++) {
        double a = edges[y - raster->top][0], b = edges[y - raster->top][1];
        raster_runs(raster, y, (double[]){a < b ? a : b, a < b ? b : a}, &convex->colour, 1);
    }
}

void canvas_fill_convex(const Canvas *canvas, const Point *corners, int count, Colour colour)
{
    int top = canvas->height, bottom = 0;
    for (int i = 0; i < count; i++) {
        if (!isfinite(corners[i].x + corners[i].y))
            return;
        int row = pixel_from(corners[i].y, canvas->height);
        top = min_int(top, row);
        bottom = max_int(bottom, row);
    }
    if (top >= bottom)
        return;
    size_t bytes = count * sizeof *corners;
    Convex *convex = canvas_queue(canvas, top, bottom, paint_convex, sizeof *convex + bytes);
    *convex = (Convex){colour, count};
    memcpy(convex->corners, corners, bytes);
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

void canvas_disc(const Canvas *canvas, Point centre, double radius, Colour colour)
{
    if (isfinite(centre.x + centre.y + radius) && radius > 0)
        antialias_disc(canvas, centre, radius, colour);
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
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)canvas_row(canvas, 0), canvas->width, canvas->height, 32,
        canvas->framebuffer->stride * PIXEL_BYTES,
        IN_BROWSER ? SDL_PIXELFORMAT_BGR888 : SDL_PIXELFORMAT_RGB888);
    bool saved = surface && IMG_SavePNG(surface, path) == 0;
    SDL_FreeSurface(surface);
    return saved;
}
