#include "tests/support/pixels.h"

#include <stdlib.h>

#include "common/base/util.h"

int pixel_grey(const Canvas *canvas, int x, int y)
{
    uint32_t pixel = canvas_row(canvas, y)[x];
    return (int)(30 * (pixel >> 16 & 255) + 59 * (pixel >> 8 & 255) + 11 * (pixel & 255)) / 100;
}

int pixels_peak(const Canvas *canvas, Point at, int reach)
{
    int side = 2 * reach + 1;
    Canvas part = canvas_part(canvas, (Rect){(int)at.x - reach, (int)at.y - reach, side, side});
    int peak = 0;
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            peak = max_int(peak, pixel_grey(&part, x, y));
    return peak;
}

int pixels_lit(const Canvas *canvas, Rect area)
{
    Canvas part = canvas_part(canvas, area);
    int count = 0;
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            count += pixel_grey(&part, x, y) >= PIXEL_LIT;
    return count;
}

int pixels_differing(const Canvas *a, const Canvas *b)
{
    int count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += abs(pixel_grey(a, x, y) - pixel_grey(b, x, y)) > PIXEL_LIT / 2;
    return count;
}

int pixels_setup(void **state)
{
    *state = renderer_create();
    return *state ? 0 : -1;
}

int pixels_teardown(void **state)
{
    renderer_destroy(*state);
    return 0;
}

Contact contact_at(ObjectType type, Vec3 position)
{
    Contact contact = {.slot = 1, .type = type, .pose = POSE_ORIGIN, .name = ""};
    contact.pose.position = position;
    return contact;
}

ViewState view_state_with(const Contact *contacts, int count)
{
    return (ViewState){
        .viewer = POSE_ORIGIN,
        .aboard = true,
        .type = TYPE_COBRA_MK3,
        .handling = HANDLING_CLASSIC,
        .cockpit = {.fore_shield = GAUGE_MAX,
                    .aft_shield = GAUGE_MAX,
                    .energy = GAUGE_MAX,
                    .lock = SLOT_NONE},
        .contacts = contacts,
        .contact_count = count,
    };
}
