#include "client/render/blip.h"

#include "common/base/util.h"

Blip blip_for(const Contact *contact, bool with_iff)
{
    ObjectKind kind = object_kind(contact->type);
    if (kind == KIND_MISSILE)
        return BLIP_MISSILE;
    if (kind == KIND_STATION)
        return BLIP_STATION;
    if (contact->marks & MARK_FRIEND)
        return BLIP_FRIEND;
    if (contact->marks & MARK_HOSTILE)
        return with_iff ? BLIP_IDENTIFIED : BLIP_HOSTILE;
    if (contact->marks & MARK_PILOT)
        return BLIP_PILOT;
    return kind == KIND_SHIP ? BLIP_TRAFFIC : BLIP_DEBRIS;
}

Ink blip_ink(Blip blip)
{
    static const Ink inks[BLIP_COUNT] = {
        [BLIP_TRAFFIC] = INK_TRAFFIC, [BLIP_HOSTILE] = INK_HOSTILE, [BLIP_IDENTIFIED] = INK_HOSTILE,
        [BLIP_PILOT] = INK_PILOT,     [BLIP_FRIEND] = INK_FRIEND,   [BLIP_MISSILE] = INK_MISSILE,
        [BLIP_STATION] = INK_STATION, [BLIP_DEBRIS] = INK_DEBRIS,
    };
    return inks[blip];
}

void blip_draw(const Canvas *canvas, Blip blip, Point at, double size, Colour colour)
{
    static const struct {
        int count;
        bool solid;
        Point corners[4];
    } outlines[BLIP_COUNT] = {
        [BLIP_TRAFFIC] = {4, true, {{0, -0.4}, {1.2, -0.4}, {1.2, 0.4}, {0, 0.4}}},
        [BLIP_HOSTILE] = {3, true, {{-1, -0.8}, {1, -0.8}, {0, 0.9}}},
        [BLIP_IDENTIFIED] = {4, true, {{-1.4, -0.3}, {1.4, -0.3}, {1.4, 0.3}, {-1.4, 0.3}}},
        [BLIP_PILOT] = {4, true, {{0, -1.1}, {0.8, 0}, {0, 1.1}, {-0.8, 0}}},
        [BLIP_MISSILE] = {4, false, {{-0.8, -0.8}, {0.8, 0.8}, {0.8, -0.8}, {-0.8, 0.8}}},
        [BLIP_STATION] = {4, false, {{-1.2, -1.2}, {1.2, -1.2}, {1.2, 1.2}, {-1.2, 1.2}}},
    };
    Point corners[4] = {0};
    int count = outlines[blip].count;
    for (int i = 0; i < count; i++)
        corners[i] = (Point){at.x + size * outlines[blip].corners[i].x,
                             at.y + size * outlines[blip].corners[i].y};

    if (blip == BLIP_FRIEND) {
        canvas_disc(canvas, at, size, COLOUR_BLACK);
        canvas_circle(canvas, at, size, colour);
    } else if (blip == BLIP_DEBRIS) {
        canvas_disc(canvas, at, size / 2, colour);
    } else if (blip == BLIP_MISSILE) {
        canvas_line(canvas, corners[0], corners[1], colour);
        canvas_line(canvas, corners[2], corners[3], colour);
    } else {
        canvas_fill_convex(canvas, corners, count, outlines[blip].solid ? colour : COLOUR_BLACK);
        canvas_polygon(canvas, corners, count, colour);
    }
}
