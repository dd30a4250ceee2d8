#include "client/render/occupancy.h"

#include "common/base/util.h"

static Rect bounding_box(Rect a, Rect b)
{
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (Rect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                  max_int(a.y + a.height, b.y + b.height) - y};
}

/* When the list is full its last rectangle grows, which wastes room but never causes an overlap. */
void occupancy_reserve(Occupancy *occupancy, Rect area)
{
    Rect *last = &occupancy->rects[OCCUPANCY_RECTS_MAX - 1];
    if (occupancy->count < OCCUPANCY_RECTS_MAX)
        occupancy->rects[occupancy->count++] = area;
    else
        *last = bounding_box(*last, area);
}

void occupancy_merge(Occupancy *occupancy, const Occupancy *other, int x, int y)
{
    for (int i = 0; i < other->count; i++) {
        Rect area = other->rects[i];
        occupancy_reserve(occupancy, (Rect){area.x + x, area.y + y, area.width, area.height});
    }
}

const Rect *occupancy_obstacle(const Occupancy *occupancy, Rect area)
{
    for (int i = 0; i < occupancy->count; i++)
        if (rects_meet(area, occupancy->rects[i]))
            return &occupancy->rects[i];
    return NULL;
}
