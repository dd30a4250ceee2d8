/* The launch and hyperspace tunnels. Each is a row of rings that the camera flies through. */
#include "client/render/camera.h"
#include "client/render/space.h"
#include "common/base/util.h"

enum { RINGS_IN_VIEW = 22, SIDES_MAX = 72 };

#define RING_RADIUS 1.3 /* with rings one unit apart */

typedef struct {
    int rings, sides;
    double twist; /* radians from one ring to the next */
    double sway;  /* how far the tunnel bends */
    Ink inks[3];
} TunnelSpec;

static const TunnelSpec TUNNELS[] = {
    [TUNNEL_LAUNCH] = {26, 8, 0.02, 0, {INK_HULL, INK_HULL, INK_INFO}},
    [TUNNEL_HYPERSPACE] = {54, SIDES_MAX, 0, 0.05, {INK_INFO, INK_MINING_LASER, INK_HULL}},
};

void space_draw_tunnel(const Canvas *canvas, const Renderer *renderer, Tunnel tunnel,
                       double progress)
{
    const TunnelSpec *spec = &TUNNELS[tunnel];
    Canvas styled = renderer_canvas(renderer, canvas);
    Camera camera = camera_on(&styled);
    canvas_clear(canvas);

    /* Passing rings flicker, so there are fewer of them with reduced flashing. */
    int rings = renderer->style.reduced_flashing ? spec->rings / 4 : spec->rings;
    double share = progress > 0 ? fmin(progress, 1) : 0;
    double flown = rings * share * (0.4 + 0.6 * share);
    for (int ring = rings; ring > flown; ring--) {
        double depth = ring - flown;
        double nearness = 1 - depth / RINGS_IN_VIEW;
        if (nearness <= 0)
            continue;
        double radius = camera.focal * RING_RADIUS / depth;
        double bend = camera.focal * spec->sway * (1 - nearness);
        Point centre = {camera.centre.x + bend * sin(7 * share),
                        camera.centre.y + bend * cos(5 * share)};
        Point corners[SIDES_MAX];
        for (int i = 0; i < spec->sides; i++) {
            double angle = 2 * PI * (i + 0.5) / spec->sides + spec->twist * depth;
            corners[i] = (Point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        }
        Colour ink = renderer_ink(renderer, spec->inks[ring % COUNT_OF(spec->inks)]);
        styled.pen = canvas->pen * clamp(5 / depth, 0.8, 3);
        canvas_polygon(&styled, corners, spec->sides, colour_fade(ink, 1.2 * nearness));
    }
}
