#include "client/render/antialias.h"

#include <math.h>

#include "client/render/quad.h"
#include "common/base/util.h"
#include "common/base/vectors.h"

enum { SPECK_RADIUS = 8 }; /* pixels; a smaller disc is quicker to draw as all rim */

static const float LEVEL_SLOPE = 1e-3F; /* a line more level than this stays in its rows */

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
static inline void blend(uint32_t *pixels, int room, Colour colour, Floats opacity)
{
    Quad weights = (Quad) __builtin_convertvector(opacity * (float)colour_weight(colour), Ints);
    if (__builtin_expect(room >= QUAD, true))
        quad_store(pixels, quad_over(quad_load(pixels), quad_of(pixel_of(colour)), weights));
    else
        for (int i = 0; i < room; i++)
            pixels[i] = pixel_over(pixels[i], pixel_of(colour), weights[i]);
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

/* A line in its own axes: u is the canvas's axis in which it is longer, and v is the other. */
typedef struct {
    float v_at_0, slope; /* its middle is at v = `v_at_0` + `slope` u */
    float u_middle;
    Extent width, length, halo_width, halo_length;
    float reach;        /* the greater of the two widths' */
    int u_first, u_end; /* its pixels, on the canvas */
    Colour colour;
} Line;

/* Narrows a shallow line's columns to those in which it can touch the raster's rows. */
static inline void clip_to_rows(Line *line, Raster raster)
{
    if (fabsf(line->slope) < LEVEL_SLOPE)
        return;
    float a = ((float)raster.top - line->reach - line->v_at_0) / line->slope;
    float b = ((float)raster.bottom + line->reach - line->v_at_0) / line->slope;
    line->u_first = max_int(line->u_first, pixel_from(a < b ? a : b, line->u_end));
    line->u_end = pixel_from(a < b ? b : a, line->u_end);
}

/* A quad lies across a steep line, and along a shallow one. Each step along the line paints the
 * same number of quads, so that the processor can predict the inner loop. */
static ALWAYS_INLINE void paint_line(Raster raster, Line line, bool steep, bool with_halo)
{
    const int u_step = steep ? 1 : QUAD, v_step = steep ? QUAD : 1;
    const Floats u_lanes = steep ? (Floats){0} : LANES, v_lanes = LANES - u_lanes;
    const ptrdiff_t u_stride = steep ? raster.stride : 1, v_stride = steep ? 1 : raster.stride;
    const int v_least = steep ? 0 : raster.top, v_limit = steep ? raster.width : raster.bottom;
    if (steep) {
        line.u_first = raster.top;
        line.u_end = raster.bottom;
    } else {
        clip_to_rows(&line, raster);
    }
    float drift = line.slope * (float)(u_step - 1); /* of its middle, within one quad */
    float to_first = 0.5F - line.reach + (drift < 0 ? drift : 0);
    int breadth = (int)(2 * line.reach + fabsf(drift)) + 1;

    Floats us = (float)line.u_first + 0.5F + u_lanes;
    for (int u = line.u_first; u < line.u_end; u += u_step, us += (float)u_step) {
        Floats middle = line.v_at_0 + line.slope * us;
        Floats along = covered(line.length, us - line.u_middle);
        Floats along_halo = covered(line.halo_length, us - line.u_middle);
        int first = (int)(middle[0] + to_first), end = min_int(first + breadth, v_limit);
        int v = max_int(first, v_least);
        Floats across = (float)v + 0.5F + v_lanes - middle;
        for (; v < end; v += v_step, across += (float)v_step) {
            Floats opacity = gamma_corrected(covered(line.width, across) * along);
            if (with_halo)
                opacity += (1 - opacity) * (float)HALO_OPACITY *
                           gamma_corrected(covered(line.halo_width, across) * along_halo);
            blend(raster.pixels + u * u_stride + v * v_stride, raster.width - (steep ? v : u),
                  line.colour, opacity);
        }
    }
}

/* Each case gets its own copy of the loops. */
WIDEST_VECTORS static void paint_steep_line(const Raster *raster, const void *shape)
{
    const Line *line = shape;
    if (line->halo_width.most > 0)
        paint_line(*raster, *line, true, true);
    else
        paint_line(*raster, *line, true, false);
}

WIDEST_VECTORS static void paint_shallow_line(const Raster *raster, const void *shape)
{
    const Line *line = shape;
    if (line->halo_width.most > 0)
        paint_line(*raster, *line, false, true);
    else
        paint_line(*raster, *line, false, false);
}

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

void antialias_line(const Canvas *canvas, Point from, Point to, double width, double halo_width,
                    Colour colour)
{
    /* The axis is picked by index, because a branch on it would often be mispredicted. */
    int steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    const double a[] = {from.x, from.y}, b[] = {to.x, to.y};
    const int sides[] = {canvas->width, canvas->height};
    double u = a[steep], run = b[steep] - u, v = a[!steep];
    double slope = run != 0 ? (b[!steep] - v) / run : 0, v_at_0 = v - u * slope;
    if (!isfinite(v_at_0))
        return;
    /* Cutting it down to about the canvas's size keeps the numbers fit for single precision. */
    double size = canvas->width + canvas->height, stretch = sqrt(1 + slope * slope);
    width = clamp(width, 0, 2 * size);
    halo_width = clamp(halo_width, 0, 2 * size);
    double start = clamp(lesser(u, b[steep]), -2 * size, 3 * size);
    double end = clamp(greater(u, b[steep]), -2 * size, 3 * size);
    double caps = canvas->curve ? 0 : 1 / stretch; /* both together, for each pixel of width */

    double widest = greater(width, halo_width), overhang = (widest * caps + 1) / 2;
    double reach = (widest * stretch + 1) / 2;
    int u_first = pixel_from(start - overhang, sides[steep]);
    int u_end = pixel_from(end + overhang, sides[steep]);
    double v_first = v_at_0 + slope * (u_first + 0.5), v_last = v_at_0 + slope * (u_end - 0.5);
    const int firsts[] = {pixel_from(lesser(v_first, v_last) - reach, sides[!steep]), u_first};
    const int ends[] = {pixel_from(greater(v_first, v_last) + reach, sides[!steep]), u_end};
    if (firsts[0] >= ends[0] || u_first >= u_end)
        return;
    Line *line = canvas_queue(canvas, firsts[steep], ends[steep],
                              steep ? paint_steep_line : paint_shallow_line, sizeof *line);
    *line = (Line){.v_at_0 = (float)v_at_0,
                   .slope = (float)slope,
                   .u_middle = (float)((start + end) / 2),
                   .width = extent_of(width * stretch),
                   .length = extent_of(end - start + width * caps),
                   .halo_width = extent_of(halo_width * stretch),
                   .halo_length = extent_of(end - start + halo_width * caps),
                   .reach = (float)reach,
                   .u_first = u_first,
                   .u_end = u_end,
                   .colour = colour};
}

typedef struct {
    Point centre;
    double radius;
    Colour colour;
} Disc;

/* Paints the disc's pixels in row `y` whose centres lie between `left` and `right`. */
static ALWAYS_INLINE void paint_rim(Raster raster, Disc disc, int y, double left, double right)
{
    uint32_t *row = raster_row(&raster, y);
    float dy = (float)(y + 0.5 - disc.centre.y);
    int end = pixel_from(right, raster.width);
    for (int x = pixel_from(left, raster.width); x < end; x += QUAD) {
        Floats dx = (float)(x + 0.5 - disc.centre.x) + LANES, distance = dx * dx + dy * dy;
        for (int i = 0; i < QUAD; i++)
            distance[i] = sqrtf(distance[i]);
        Floats inside = (float)(disc.radius + 0.5) - distance;
        inside = (Floats)((Ints)inside & (LANES < (float)(end - x)));
        blend(row + x, raster.width - x, disc.colour, gamma_corrected(from_zero_to(inside, 1)));
    }
}

WIDEST_VECTORS static void paint_speck(const Raster *raster, const void *shape)
{
    Disc disc = *(const Disc *)shape;
    double outer = disc.radius + 0.5;
    for (int y = raster->top; y < raster->bottom; y++)
        paint_rim(*raster, disc, y, disc.centre.x - outer, disc.centre.x + outer);
}

static void paint_disc(const Raster *raster, const void *shape)
{
    Disc disc = *(const Disc *)shape;
    double outer = disc.radius + 0.5, inner = disc.radius - 0.5, x = disc.centre.x;
    for (int y = raster->top; y < raster->bottom; y++) {
        double dy = fabs(y + 0.5 - disc.centre.y);
        double rim = outer > dy ? sqrt(outer * outer - dy * dy) : 0;
        double solid = inner > dy ? sqrt(inner * inner - dy * dy) : 0;
        paint_rim(*raster, disc, y, x - rim, x - solid);
        raster_runs(raster, y, (double[]){x - solid, x + solid}, &disc.colour, 1);
        paint_rim(*raster, disc, y, x + solid, x + rim);
    }
}

void antialias_disc(const Canvas *canvas, Point centre, double radius, Colour colour)
{
    int top = pixel_from(centre.y - radius - 0.5, canvas->height);
    int bottom = pixel_from(centre.y + radius + 0.5, canvas->height);
    if (top < bottom)
        *(Disc *)canvas_queue(canvas, top, bottom, radius < SPECK_RADIUS ? paint_speck : paint_disc,
                              sizeof(Disc)) = (Disc){centre, radius, colour};
}
