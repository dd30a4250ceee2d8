#include "client/render/framebuffer.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/util.h"

/* A queue that reaches either limit is painted early, which costs only time. */
enum { QUEUE_WORDS = SHAPE_BYTES_MAX, SHAPES_PER_STRIP = 4096 };

typedef uint64_t Word; /* aligned enough for any shape */

typedef struct {
    Painter *paint;
    Rect area;
    int top, bottom;
    Word shape[];
} QueuedShape;

typedef struct {
    int count;
    const QueuedShape *shapes[SHAPES_PER_STRIP];
} Strip;

struct ShapeQueue {
    size_t words_used;
    Word *words;
    bool has_full_strip;
    Strip strips[];
};

static int strip_count(int height)
{
    return (height + STRIP_ROWS - 1) / STRIP_ROWS;
}

Framebuffer *framebuffer_create(uint32_t *pixels, int width, int height, int stride)
{
    ShapeQueue *queue = allocate(1, sizeof *queue + strip_count(height) * sizeof(Strip));
    queue->words = allocate(QUEUE_WORDS, sizeof(Word));
    Framebuffer *framebuffer = allocate(1, sizeof *framebuffer);
    *framebuffer = (Framebuffer){NULL, width, height, stride, pixels != NULL, queue};
    framebuffer->pixels = pixels ? pixels : allocate((size_t)stride * height, PIXEL_BYTES);
    return framebuffer;
}

void framebuffer_destroy(Framebuffer *framebuffer)
{
    if (!framebuffer)
        return;
    if (!framebuffer->borrowed)
        free(framebuffer->pixels);
    free(framebuffer->queue->words);
    free(framebuffer->queue);
    free(framebuffer);
}

void *framebuffer_queue(Framebuffer *framebuffer, Rect area, int top, int bottom, Painter *paint,
                        size_t bytes)
{
    assert(bytes <= SHAPE_BYTES_MAX && 0 <= top && top < bottom && bottom <= area.height);
    ShapeQueue *queue = framebuffer->queue;
    size_t words = (sizeof(QueuedShape) + bytes + sizeof(Word) - 1) / sizeof(Word);
    if (queue->has_full_strip || queue->words_used + words > QUEUE_WORDS)
        framebuffer_flush(framebuffer);
    QueuedShape *queued = (QueuedShape *)(queue->words + queue->words_used);
    queue->words_used += words;
    *queued = (QueuedShape){paint, area, top, bottom};
    for (int i = (area.y + top) / STRIP_ROWS; i < strip_count(area.y + bottom); i++) {
        Strip *strip = &queue->strips[i];
        strip->shapes[strip->count++] = queued;
        queue->has_full_strip |= strip->count == SHAPES_PER_STRIP;
    }
    return queued->shape;
}

static void paint_strip(const Framebuffer *framebuffer, const Strip *strip, int first_row)
{
    for (int i = 0; i < strip->count; i++) {
        const QueuedShape *queued = strip->shapes[i];
        Rect area = queued->area;
        Raster raster = {
            .pixels = framebuffer->pixels + (ptrdiff_t)area.y * framebuffer->stride + area.x,
            .stride = framebuffer->stride,
            .width = area.width,
            .top = max_int(queued->top, first_row - area.y),
            .bottom = min_int(queued->bottom, first_row + STRIP_ROWS - area.y),
        };
        queued->paint(&raster, queued->shape);
    }
}

void framebuffer_flush(Framebuffer *framebuffer)
{
    ShapeQueue *queue = framebuffer->queue;
    if (queue->words_used == 0)
        return;
    for (int i = 0; i < strip_count(framebuffer->height); i++) {
        paint_strip(framebuffer, &queue->strips[i], i * STRIP_ROWS);
        queue->strips[i].count = 0;
    }
    queue->words_used = 0;
    queue->has_full_strip = false;
}
