#include "client/render/antialias.h"

#include <math.h>

#include "common/base/util.h"
#include "common/base/vectors.h"

enum { PREFETCH_ROWS = 8 };

static const double LEVEL_SLOPE = 1e-3; /* a line more level than this is sought in all its rows */

typedef float Floats __attribute__((vector_size(QUAD * sizeof(float))));
typedef int32_t Ints __attribute__((vector_size(sizeof(Floats))));

static const Floats LANES = {0, 1, 2, 3};

static inline Floats magnitude(Floats values)
{
    return (Floats)((Ints)values & INT32_MAX);
}

static inline Floats from_zero_to(Floats values, float limit)
{
    for (int i = 0; i < QUAD; i++) {
        float value = values[i] < limit ? values[i] : limit;
        values[i] = value > 0 ? value : 0;
    }
    return values;
}

/* The opacity of pixels that a shape covers by `coverage`. The curve approximates the display's
 * gamma; without it a sloping line varies in brightness along its length. */
static inline Floats gamma_corrected(Floats coverage)
{
    return coverage * (1.701F - 0.7F * coverage); /* so that rounding leaves a full pixel full */
}

/* Blends the four pixels from `pixels`, or only the first `room` if that is fewer. */
static inline void blend(Framebuffer *framebuffer, uint32_t *pixels, int room, Colour colour,
                         Floats opacity)
{
    Quad weights = (Quad) __builtin_convertvector(opacity * (float)colour_weight(colour), Ints);
    if (room >= QUAD)
        framebuffer_blend_quad(framebuffer, pixels, colour, weights);
    else
        for (int i = 0; i < room; i++)
            framebuffer_blend_pixel(framebuffer, pixels + i, colour, weights[i]);
}

/* A shape's extent along one axis. */
typedef struct {
    float reach; /* from its middle to the centre of the first pixel that it misses */
    float most;  /* of any one pixel that it covers */
} Extent;

static Extent extent_of(double size)
{
    return (Extent){(float)(size / 2 + 0.5), (float)(size < 1 ? size : 1)};
}

static inline Floats covered(Extent extent, Floats offsets)
{
    return from_zero_to(extent.reach - magnitude(offsets), extent.most);
}

/* A number that changes steadily over the canvas. */
typedef struct {
    float at_origin, per_x, per_y;
} Gradient;

static Gradient gradient_of(double at_origin, double per_x, double per_y)
{
    return (Gradient){(float)at_origin, (float)per_x, (float)per_y};
}

static inline Floats gradient_at(Gradient gradient, Floats x, Floats y)
{
    return gradient.at_origin + gradient.per_y * y + gradient.per_x * x;
}

/* A line is measured along its major axis, the one in which it is longer, and across that. */
typedef struct {
    Gradient across, along; /* a pixel's offsets from the middle of the line */
    Extent width, length, halo_width, halo_length;
    int left, right, top, bottom; /* its bounds, on the canvas */
    /* In row y it lies within `row_reach` of x = `row_middle` + `row_step` y. */
    double row_middle, row_step, row_reach;
} Line;

static inline __attribute__((always_inline)) void draw_rows(const Canvas *canvas, Line line,
                                                            Colour colour, bool with_halo)
{
    Framebuffer *framebuffer = canvas->framebuffer;
    const int width = canvas->width;
    const ptrdiff_t stride = canvas->stride;
    const ptrdiff_t ahead =
        PREFETCH_ROWS * stride + (int)clamp(PREFETCH_ROWS * line.row_step, -width, width);
    double first = line.row_middle + line.row_step * line.top - line.row_reach;
    uint32_t *row = canvas->pixels + line.top * stride;
    Floats ys = (Floats){0} + (float)line.top;
    for (int y = line.top; y < line.bottom; y++, ys += 1, row += stride, first += line.row_step) {
        int x = max_int((int)first, line.left);
        int right = min_int((int)(first + 2 * line.row_reach) + 1, line.right);
        __builtin_prefetch(row + x + ahead, 1);
        for (Floats xs = (float)x + LANES; x < right; x += QUAD, xs += QUAD) {
            Floats across = gradient_at(line.across, xs, ys),
                   along = gradient_at(line.along, xs, ys);
            Floats opacity =
                gamma_corrected(covered(line.width, across) * covered(line.length, along));
            if (with_halo)
                opacity += (1 - opacity) * (float)HALO_OPACITY *
                           gamma_corrected(covered(line.halo_width, across) *
                                           covered(line.halo_length, along));
            blend(framebuffer, row + x, width - x, colour, opacity);
        }
    }
}

static Point transposed(Point point)
{
    return (Point){point.y, point.x};
}

/* Sets the line's bounds and how it crosses each row. The arguments are in its own axes: it runs
 * from x = `start` to `end`, with its middle at y = `y_at_0` + `slope` x, and `half` to each side.
 */
static inline __attribute__((always_inline)) void place_line(Line *line, const Canvas *canvas,
                                                             bool steep, double start, double end,
                                                             double y_at_0, double slope,
                                                             double half)
{
    double first = y_at_0 + slope * start, last = y_at_0 + slope * end;
    double margin = half + fabs(slope) / 2; /* an end pixel's centre may lie past the end */
    Point least = {start, (first < last ? first : last) - margin};
    Point most = {end, (first < last ? last : first) + margin};
    if (steep) {
        least = transposed(least);
        most = transposed(most);
        line->row_middle = y_at_0 + slope / 2;
        line->row_step = slope;
        line->row_reach = half;
    } else if (fabs(slope) > LEVEL_SLOPE) {
        line->row_step = 1 / slope;
        line->row_middle = (0.5 - y_at_0) * line->row_step;
        line->row_reach = (half + 0.5) * fabs(line->row_step);
    } else {
        line->row_middle = line->row_step = 0;
        line->row_reach = canvas->width;
    }
    line->left = (int)clamp(least.x, 0, canvas->width);
    line->right = (int)clamp(most.x + 1, 0, canvas->width);
    line->top = (int)clamp(least.y, 0, canvas->height);
    line->bottom = (int)clamp(most.y + 1, 0, canvas->height);
}

WIDEST_VECTORS void antialias_line(const Canvas *canvas, Point from, Point to, double width,
                                   double halo_width, Colour colour)
{
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    if (steep) {
        from = transposed(from);
        to = transposed(to);
    }
    double slope = to.x != from.x ? (to.y - from.y) / (to.x - from.x) : 0;
    double y_at_0 = from.y - from.x * slope;
    if (!isfinite(y_at_0))
        return;
    /* Cutting it down to about the canvas's size keeps the numbers fit for single precision. */
    double stretch = sqrt(1 + slope * slope), size = canvas->width + canvas->height;
    width = clamp(width, 0, 2 * size);
    halo_width = clamp(halo_width, 0, 2 * size);
    double start = clamp(from.x < to.x ? from.x : to.x, -2 * size, 3 * size);
    double end = clamp(from.x < to.x ? to.x : from.x, -2 * size, 3 * size);
    double widest = width > halo_width ? width : halo_width;
    double caps = canvas->curve ? 0 : 1 / stretch; /* both together, for each pixel of width */

    Line line;
    place_line(&line, canvas, steep, start - widest * caps / 2, end + widest * caps / 2, y_at_0,
               slope, widest * stretch / 2);
    if (line.left >= line.right || line.top >= line.bottom)
        return;
    double across = 0.5 - y_at_0 - slope / 2, along = 0.5 - (start + end) / 2;
    line.across = steep ? gradient_of(across, 1, -slope) : gradient_of(across, -slope, 1);
    line.along = gradient_of(along, !steep, steep);
    line.width = extent_of(width * stretch);
    line.length = extent_of(end - start + width * caps);
    line.halo_width = extent_of(halo_width * stretch);
    line.halo_length = extent_of(end - start + halo_width * caps);
    if (halo_width > 0)
        draw_rows(canvas, line, colour, true);
    else
        draw_rows(canvas, line, colour, false);
}

void antialias_disc(const Canvas *canvas, Rect area, Point centre, double radius, Colour colour)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = canvas->pixels + (ptrdiff_t)y * canvas->stride;
        float dy = (float)(y + 0.5 - centre.y);
        for (int x = area.x, end = area.x + area.width; x < end; x += QUAD) {
            Floats dx = (float)(x + 0.5 - centre.x) + LANES, distance = dx * dx + dy * dy;
            for (int i = 0; i < QUAD; i++)
                distance[i] = sqrtf(distance[i]);
            Floats inside = (float)(radius + 0.5) - distance;
            inside = (Floats)((Ints)inside & (LANES < (float)(end - x)));
            blend(canvas->framebuffer, row + x, canvas->width - x, colour,
                  gamma_corrected(from_zero_to(inside, 1)));
        }
    }
}
