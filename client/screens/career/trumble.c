#include "client/screens/career/trumble.h"

#include <math.h>

#include "common/base/util.h"

enum { HAIRS_MIN = 40, HAIRS_MAX = 700 };

#define BLINK_EVERY_S 3.7
#define BLINK_S 0.14

/* The hairs spiral outwards from the middle, so a larger Trumble just has more of them. */
static void draw_fur(const Canvas *canvas, Point at, double radius, double time_s, Colour fur)
{
    const double golden_angle = PI * (3 - sqrt(5));
    int hairs = (int)clamp(5 * radius / canvas->pen, HAIRS_MIN, HAIRS_MAX);
    for (int hair = hairs - 1; hair >= 0; hair--) {
        double outward = pow((hair + 0.5) / hairs, 0.3), angle = golden_angle * hair;
        double sway = angle + 0.3 * sin(hair * 1.7) + 0.12 * sin(3 * time_s + angle);
        double length = radius * outward * (0.24 + 0.08 * sin(hair * 0.9));
        Point root = {at.x + cos(angle) * radius * outward, at.y + sin(angle) * radius * outward};
        canvas_line(canvas, root, (Point){root.x + cos(sway) * length, root.y + sin(sway) * length},
                    colour_fade(fur, 0.2 + 0.8 * pow(outward, 3)));
    }
}

void trumble_draw(const Canvas *canvas, Point at, double radius, double time_s, Colour fur)
{
    radius *= 1 + 0.02 * sin(2.2 * time_s); /* it breathes */
    canvas_disc(canvas, at, radius, colour_mix(COLOUR_BLACK, fur, 0.28));
    draw_fur(canvas, at, radius, time_s, fur);
    for (int side = -1; side <= 1; side += 2) {
        Point eye = {at.x + side * radius * 0.3, at.y - radius * 0.12};
        double size = radius * 0.24;
        if (fmod(time_s, BLINK_EVERY_S) < BLINK_S) {
            canvas_stroke(canvas, (Point){eye.x - size, eye.y}, (Point){eye.x + size, eye.y}, 2,
                          fur);
            continue;
        }
        canvas_disc(canvas, eye, size, colour_mix(fur, COLOUR_WHITE, 0.85));
        eye.x += size * 0.35 * sin(time_s);
        canvas_disc(canvas, eye, size * 0.58, COLOUR_BLACK);
        canvas_disc(canvas, (Point){eye.x - size * 0.2, eye.y - size * 0.22}, size * 0.17,
                    colour_mix(fur, COLOUR_WHITE, 0.85));
    }
}
