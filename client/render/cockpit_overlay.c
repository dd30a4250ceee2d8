/* Overlays on the cockpit view: the sights, the hit marker, the signs of a hit taken and the E.C.M.
 * rings. */
#include "client/render/render_view.h"
#include "common/base/rng.h"
#include "common/base/util.h"

#define DAMAGE_SECONDS 0.45
#define BEARING_SECONDS 1.6
#define BEARING_RADIANS 0.24 /* from the middle of the view to the arc that shows a bearing */

enum { HIT_MARKER_TICKS = 12 };

/* A reticle is a few strokes, repeated `turns` times around the centre of the view. */
typedef struct {
    int turns, stroke_count;
    Point strokes[3][2];
} Reticle;

static const Reticle SIGHTS[LASER_COUNT] = {
    [LASER_PULSE] = {4, 1, {{{0, 0.4}, {0, 1}}}},
    [LASER_BEAM] = {4, 2, {{{0, 0.4}, {0, 1}}, {{-0.25, 1}, {0.25, 1}}}},
    [LASER_MILITARY] = {4, 3, {{{0, 0.4}, {-0.2, 1}}, {{0, 0.4}, {0.2, 1}}, {{-0.2, 1}, {0.2, 1}}}},
    [LASER_MINING] = {3, 3, {{{0, 0.4}, {0, 1}}, {{-0.45, 0.8}, {0, 1}}, {{0.45, 0.8}, {0, 1}}}},
};

static const Reticle HIT_MARKER = {4, 1, {{{0.42, 0.42}, {0.85, 0.85}}}};

static void draw_reticle(const Camera *camera, const Reticle *reticle, double pens, Colour colour)
{
    double size = SIGHTS_RADIANS * camera->focal;
    for (int turn = 0; turn < reticle->turns; turn++) {
        double cosine = size * cos(2 * PI * turn / reticle->turns);
        double sine = size * sin(2 * PI * turn / reticle->turns);
        for (int i = 0; i < reticle->stroke_count; i++) {
            Point ends[2];
            for (int end = 0; end < 2; end++) {
                Point at = reticle->strokes[i][end];
                ends[end] = (Point){camera->centre.x + at.x * cosine - at.y * sine,
                                    camera->centre.y + at.x * sine + at.y * cosine};
            }
            canvas_stroke(&camera->canvas, ends[0], ends[1], pens, colour);
        }
    }
}

/* A dark outline keeps the reticle visible against the sun. */
static void draw_outlined_reticle(const Camera *camera, const Reticle *reticle, Colour colour)
{
    draw_reticle(camera, reticle, 3.2, colour_fade(colour & ~COLOUR_CHANNELS, 0.7));
    draw_reticle(camera, reticle, 1.3, colour);
}

Rect overlay_sights_area(const Camera *camera)
{
    return rect_around(camera->centre, 1.15 * SIGHTS_RADIANS * camera->focal);
}

void overlay_draw_sights(const RenderView *render_view)
{
    const Cockpit *cockpit = &render_view->view_state->cockpit;
    LaserKind laser = cockpit->lasers[render_view->view_state->view];
    if (laser == LASER_NONE)
        return;
    bool cross = render_view->renderer->style.sights == SIGHTS_CROSS;
    draw_outlined_reticle(&render_view->camera, &SIGHTS[cross ? LASER_PULSE : laser],
                          render_view_ink(render_view, laser_ink(laser)));
    for (int ago = 0; ago < HIT_MARKER_TICKS; ago++) {
        if (cockpit->hits >> ago & 1) {
            double strength = 1.5 * (1 - (double)ago / HIT_MARKER_TICKS);
            draw_outlined_reticle(&render_view->camera, &HIT_MARKER,
                                  colour_fade(render_view_ink(render_view, INK_HULL), strength));
            return;
        }
    }
}

static void detect_damage(DamageFlash *flash, const ViewState *view_state)
{
    double until_s = view_state->time_s + DAMAGE_SECONDS;
    bool rewound = fmax(flash->fore_until_s, flash->aft_until_s) > until_s + DAMAGE_SECONDS;
    if (!view_state->aboard || !flash->watching || flash->slot != view_state->slot || rewound) {
        *flash = (DamageFlash){.watching = view_state->aboard, .slot = view_state->slot};
    } else {
        ShipHit harm = ship_hit_between(&flash->last, &view_state->cockpit);
        if (harm.fore)
            flash->fore_until_s = until_s;
        if (harm.aft)
            flash->aft_until_s = until_s;
        if (flash->hits_taken != view_state->sensors.hits_taken && view_state->sensors.hits_taken)
            flash->bearing_until_s = view_state->time_s + BEARING_SECONDS;
    }
    flash->hits_taken = view_state->sensors.hits_taken;
    flash->last = view_state->cockpit;
}

void overlay_draw_arc(const Canvas *canvas, Point centre, double radius, double middle_rad,
                      double half_rad, double pens, Colour colour)
{
    const double step_rad = 0.1;
    int steps = (int)ceil(2 * half_rad / step_rad);
    Point last = {0};
    for (int i = 0; i <= steps; i++) {
        double angle = middle_rad + half_rad * (2.0 * i / steps - 1);
        Point next = {centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        if (i > 0)
            canvas_stroke(canvas, last, next, pens, colour);
        last = next;
    }
}

/* Arcs spread from the sights towards where the last hit came from: one if that is in view, two if
 * it is to the side, and three if it is behind. They close into rings for dead ahead or astern. */
static void draw_hit_bearing(const RenderView *render_view, double strength)
{
    const Camera *camera = &render_view->camera;
    const int8_t *from = render_view->view_state->sensors.hit_from;
    Vec3 way = frame_direction_in(&render_view->view_state->viewer,
                                  vec_normalize((Vec3){from[0], from[1], from[2]}));
    way = frame_direction_in(&render_view->eye, way);
    const double narrowest_rad = 0.3, axial_sine = 0.12;
    double half_rad = fmax(PI * (1 - hypot(way.x, way.y) / axial_sine), narrowest_rad);
    int arcs = way.z < 0 ? 3 : camera_sees(camera, vec_scale(way, SCANNER_RANGE), 0) ? 1 : 2;
    for (int i = 0; i < arcs; i++)
        overlay_draw_arc(&camera->canvas, camera->centre,
                         (BEARING_RADIANS + 0.016 * i) * camera->focal, atan2(-way.y, way.x),
                         half_rad - 0.08 * i, 4 - i,
                         colour_fade(render_view_ink(render_view, INK_WARNING), 2 * strength));
}

/* The top edge glows for a hit from ahead, and the bottom edge for one from behind. */
void overlay_draw_damage(const RenderView *render_view, DamageFlash *flash)
{
    detect_damage(flash, render_view->view_state);
    double bearing = (flash->bearing_until_s - render_view->view_state->time_s) / BEARING_SECONDS;
    if (bearing > 0)
        draw_hit_bearing(render_view, bearing);
    const Canvas *canvas = &render_view->camera.canvas;
    double peak = render_view->renderer->style.reduced_flashing ? 0.18 : 0.5;
    double fore = peak * (flash->fore_until_s - render_view->view_state->time_s) / DAMAGE_SECONDS;
    double aft = peak * (flash->aft_until_s - render_view->view_state->time_s) / DAMAGE_SECONDS;
    Colour ink = render_view_ink(render_view, INK_WARNING);
    int depth = canvas->height / 12;
    for (int row = 0; row < depth; row++) {
        double share = pow(1 - (double)row / depth, 2);
        if (fore > 0)
            canvas_span(canvas, row, 0, canvas->width, colour_fade(ink, fore * share));
        if (aft > 0)
            canvas_span(canvas, canvas->height - 1 - row, 0, canvas->width,
                        colour_fade(ink, aft * share));
    }
}

/* Crackling rings that spread from the middle. */
void overlay_draw_ecm(const RenderView *render_view)
{
    enum { RINGS = 3, CORNERS = 72 };
    const Camera *camera = &render_view->camera;
    double strength = render_view->renderer->style.reduced_flashing ? 0.2 : 0.55;
    Rng rng = {render_view_flicker(render_view)};
    for (int ring = 0; ring < RINGS; ring++) {
        double phase = render_view->view_state->time_s + (double)ring / RINGS;
        phase -= floor(phase);
        Point corners[CORNERS];
        for (int i = 0; i < CORNERS; i++) {
            double radius = camera->focal * (0.1 + 0.7 * phase) * rng_real(&rng, 0.975, 1.025);
            corners[i] = (Point){camera->centre.x + radius * cos(2 * PI * i / CORNERS),
                                 camera->centre.y + radius * sin(2 * PI * i / CORNERS)};
        }
        canvas_polygon(
            &camera->canvas, corners, CORNERS,
            colour_fade(render_view_ink(render_view, INK_INFO), strength * sin(PI * phase)));
    }
}
