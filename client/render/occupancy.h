/* The rectangles of a picture that are spoken for, so that nothing is drawn over anything else.
 * It starts zeroed. */
#pragma once

#include "client/render/canvas.h"

enum { OCCUPANCY_RECTS_MAX = 96 };

typedef struct {
    Rect rects[OCCUPANCY_RECTS_MAX];
    int count;
} Occupancy;

static inline bool rects_meet(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline bool rect_contains(Rect outer, Rect inner)
{
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

/* The square that reaches `reach` pixels each way from `centre`. */
static inline Rect rect_around(Point centre, double reach)
{
    return (Rect){(int)(centre.x - reach), (int)(centre.y - reach), (int)(2 * reach),
                  (int)(2 * reach)};
}

void occupancy_reserve(Occupancy *occupancy, Rect area);

/* Reserves all that `other` has, moved by (`x`, `y`). */
void occupancy_merge(Occupancy *occupancy, const Occupancy *other, int x, int y);

/* The first reserved rectangle that `area` meets, or NULL if it is free. */
const Rect *occupancy_obstacle(const Occupancy *occupancy, Rect area);
