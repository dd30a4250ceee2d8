#include "client/render/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "client/render/paint.h"
#include "common/util.h"

/* The number of blocks needed to cover `count` pixels. */
static size_t stretches_in(size_t count)
{
    return (count + STRETCH_PIXELS - 1) / STRETCH_PIXELS;
}

static Sheet *sheet_on(uint32_t *pixels, size_t count, bool borrowed)
{
    Sheet *sheet = allocate(1, sizeof *sheet + stretches_in(count));
    sheet->pixels = pixels;
    sheet->borrowed = borrowed;
    memset(sheet->lit, borrowed, stretches_in(count));
    return sheet;
}

Sheet *sheet_create(size_t count)
{
    return sheet_on(allocate(count, PIXEL_BYTES), count, false);
}

Sheet *sheet_borrow(uint32_t *pixels, size_t count)
{
    return sheet_on(pixels, count, true);
}

void sheet_destroy(Sheet *sheet)
{
    if (sheet && !sheet->borrowed)
        free(sheet->pixels);
    free(sheet);
}

/* The functions below work on the pixels from `start` up to, but not including, `end`. The range
 * must not be empty. */

static void note_lit(Sheet *sheet, size_t start, size_t end)
{
    size_t first = start / STRETCH_PIXELS, last = (end - 1) / STRETCH_PIXELS;
    sheet->lit[first] = sheet->lit[last] = true;
    if (last > first + 1) /* most runs are too short to be worth the call */
        memset(sheet->lit + first, true, last - first);
}

/* Returns the first pixel whose block's flag equals `lit`, or `end` if there is none. */
static size_t find(const Sheet *sheet, bool lit, size_t start, size_t end)
{
    size_t first = start / STRETCH_PIXELS;
    const bool *found = memchr(sheet->lit + first, lit, stretches_in(end) - first);
    size_t pixel = found ? (size_t)(found - sheet->lit) * STRETCH_PIXELS : end;
    return pixel > start ? pixel : start;
}

static void dim(Sheet *sheet, size_t start, size_t end, Colour black)
{
    while (start < end && (start = find(sheet, true, start, end)) < end) {
        size_t stop = find(sheet, false, start, end);
        paint_run(sheet->pixels + start, (int)(stop - start), black);
        start = stop;
    }
}

/* One long write is faster than picking out the lit blocks. */
static void erase(Sheet *sheet, size_t start, size_t end)
{
    memset(sheet->pixels + start, 0, (end - start) * PIXEL_BYTES);
    for (size_t i = stretches_in(start); i < end / STRETCH_PIXELS; i++)
        sheet->lit[i] = false;
}

void sheet_paint_run(Sheet *sheet, uint32_t *pixels, int count, Colour colour)
{
    if (count <= 0 || colour_weight(colour) == 0)
        return;
    size_t start = (size_t)(pixels - sheet->pixels);
    if (colour & COLOUR_CHANNELS) {
        note_lit(sheet, start, start + count);
        paint_run(pixels, count, colour);
    } else if (colour == COLOUR_BLACK) {
        erase(sheet, start, start + count);
    } else {
        dim(sheet, start, start + count, colour);
    }
}

void sheet_paint_through(Sheet *sheet, uint32_t *pixels, const uint8_t *stencil, int count,
                         Colour colour)
{
    if (count <= 0)
        return;
    size_t start = (size_t)(pixels - sheet->pixels);
    note_lit(sheet, start, start + count);
    paint_through(pixels, stencil, count, colour);
}
