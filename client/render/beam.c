/* Laser beams. */
#include "client/render/render_view.h"
#include "common/base/rng.h"
#include "common/base/util.h"

enum {
    BEAM_LENGTH = SCANNER_RANGE,
    NEAR_MISS = 160,     /* a beam that passes the eye closer than this is drawn coming at it */
    CLASSIC_WIDTH = 256, /* the width of the 1984 screen, in its pixels */
};

static Colour core_of(const RenderView *render_view, Colour colour)
{
    return colour_mix(colour, render_view_ink(render_view, INK_HULL), 0.3);
}

/* Draws a beam that widens from a far point to `width` pixels at a near one. */
static void draw_taper(const RenderView *render_view, Point distant, Point close, double width,
                       Colour colour)
{
    const Canvas *canvas = &render_view->camera.canvas;
    double scale = width / 2 / hypot(close.x - distant.x, close.y - distant.y);
    Point across = {(distant.y - close.y) * scale, (close.x - distant.x) * scale};
    Point wedge[] = {distant,
                     {close.x + across.x, close.y + across.y},
                     {close.x - across.x, close.y - across.y}};
    canvas_fill_convex(canvas, wedge, COUNT_OF(wedge), colour_fade(colour, 0.3));
    Canvas plain = *canvas;
    plain.glow = false; /* the wedge is its halo */
    canvas_line(&plain, distant, close, core_of(render_view, colour));
}

/* A beam aimed at the eye would be drawn as a point, so it is bent to run off the edge of the
 * view. */
static void draw_incoming(const RenderView *render_view, Point muzzle, Vec3 miss, Colour colour)
{
    const Canvas *canvas = &render_view->camera.canvas;
    const double sag = 20; /* the hull is below the pilot's eye */
    Rng rng = {render_view_flicker(render_view)};
    double bearing = atan2(sag - miss.y, miss.x) + rng_real(&rng, -0.25, 0.25);
    double length = hypot(canvas->width, canvas->height);
    Point past = {muzzle.x + length * cos(bearing), muzzle.y + length * sin(bearing)};
    draw_taper(render_view, muzzle, past, 50 * canvas->pen, colour);
    canvas_dot(canvas, muzzle, 10, colour_fade(colour, 0.35));
    canvas_dot(canvas, muzzle, 4, core_of(render_view, colour));
}

void beam_draw(const RenderView *render_view, Vec3 muzzle, Vec3 direction, Ink ink)
{
    const Camera *camera = &render_view->camera;
    Colour colour = render_view_ink(render_view, ink);
    double to_nearest = -vec_dot(muzzle, direction);
    Vec3 miss = vec_along(muzzle, direction, to_nearest);
    Point start;
    if (to_nearest > 0 && vec_length(miss) < NEAR_MISS && camera_shows(camera, muzzle, &start)) {
        draw_incoming(render_view, start, miss, colour);
        return;
    }
    enum { STAGES = 4 }; /* it fades along its length */
    Camera plain = *camera;
    plain.canvas.glow = false; /* on lines this long, haloes are the dearest part of a frame */
    for (int stage = 0; stage < STAGES; stage++) {
        Vec3 from = vec_along(muzzle, direction, (double)BEAM_LENGTH * stage / STAGES);
        Vec3 to = vec_along(from, direction, (double)BEAM_LENGTH / STAGES);
        camera_line(&plain, from, to, colour_fade(core_of(render_view, colour), 1.0 / (1 + stage)));
    }
}

void beam_draw_own(const RenderView *render_view)
{
    /* Where each line leaves the bottom edge, from the middle of a classic screen. */
    static const struct {
        int count;
        double offsets[4];
    } styles[BEAM_COUNT] = {
        [BEAM_CLASSIC] = {4, {-96, -80, 80, 96}},
        [BEAM_RAY] = {2, {-2, 2}},
        [BEAM_LINE] = {1, {0}},
    };
    const Camera *camera = &render_view->camera;
    const Canvas *canvas = &camera->canvas;
    const ViewState *view_state = render_view->view_state;
    BeamStyle style = render_view->renderer->style.beam;
    Colour colour =
        render_view_ink(render_view, laser_ink(view_state->cockpit.lasers[view_state->view]));
    double scale = fmin(canvas->width, 1.6 * canvas->height) / CLASSIC_WIDTH;

    Rng rng = {render_view_flicker(render_view)};
    Point tip = camera->centre;
    tip.x += rng_real(&rng, -2, 2) * canvas->pen;
    tip.y += rng_real(&rng, -2, 2) * canvas->pen;
    for (int i = 0; i < styles[style].count; i++) {
        Point foot = {camera->centre.x + styles[style].offsets[i] * scale,
                      canvas->height + 4 * canvas->pen};
        draw_taper(render_view, tip, foot, 7 * canvas->pen, colour);
    }
}
