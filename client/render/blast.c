/* Explosions: a flash, the hull's edges tumbling apart, and a cloud of cooling sparks. Each is a
 * function of its seed and its age. */
#include "client/render/render_view.h"
#include "common/base/rng.h"
#include "common/base/util.h"

enum { SPARKS_MIN = 40, SPARKS_MAX = 360 };

#define CLOUD_RADII 4.5 /* how far the fastest sparks go, in radii of the hull */
#define FLASH_SECONDS 0.3
#define WRECKAGE_SECONDS 2.0

static void draw_flash(const RenderView *render_view, Vec3 at, double radius, double age_s)
{
    enum { RINGS = 6 };
    const Camera *camera = &render_view->camera;
    Point centre;
    if (age_s >= FLASH_SECONDS || render_view->renderer->style.reduced_flashing ||
        !camera_project(camera, at, &centre))
        return;
    double left = 1 - age_s / FLASH_SECONDS;
    double size = fmin(radius / at.z, 0.12) * camera->focal * (1.6 - left);
    for (int ring = RINGS; ring > 0; ring--)
        canvas_disc(&camera->canvas, centre, size * ring / RINGS,
                    colour_fade(render_view_ink(render_view, INK_SUN), left * 0.7 / ring));
}

static void draw_wreckage(const RenderView *render_view, const Blast *blast, const Pose *pose,
                          double spread)
{
    const Model *model = &render_view->renderer->models[blast->type];
    double left = 1 - blast->age_s / WRECKAGE_SECONDS;
    Colour colour = colour_fade(colour_mix(render_view_ink(render_view, INK_CORONA),
                                           render_view_ink(render_view, INK_HULL), left),
                                left);
    Rng rng = {~blast->seed};
    for (int i = 0; i < model->line_count && left > 0; i++) {
        if (model->lines[i].kind != LINE_EDGE)
            continue;
        Vec3 from = model->vertices[model->lines[i].from];
        Vec3 to = model->vertices[model->lines[i].to];
        Vec3 half = vec_scale(vec_sub(to, from), 0.5);
        Vec3 middle = vec_add(from, half);
        Vec3 heading = vec_normalize(vec_along(rng_direction(&rng), vec_normalize(middle), 1.5));
        middle = vec_along(middle, heading, spread * rng_real(&rng, 0.2, 0.7));
        Vec3 tumbled = vec_along(vec_normalize(half), rng_direction(&rng), 2 * blast->age_s);
        half = vec_scale(vec_normalize(tumbled), vec_length(half) * left * left);
        camera_line(&render_view->camera, frame_point_out(pose, vec_sub(middle, half)),
                    frame_point_out(pose, vec_add(middle, half)), colour);
    }
}

void blast_draw(const RenderView *render_view, const Blast *blast, const Pose *pose)
{
    const Camera *camera = &render_view->camera;
    double radius = render_view->renderer->models[blast->type].radius;
    if (!camera_sees(camera, pose->position, (CLOUD_RADII + 1) * radius))
        return;
    double spread = CLOUD_RADII * radius * (1 - exp(-1.3 * blast->age_s));
    draw_flash(render_view, pose->position, radius, blast->age_s);
    draw_wreckage(render_view, blast, pose, spread);

    Colour hot = render_view_ink(render_view, INK_HULL);
    Colour warm = render_view_ink(render_view, INK_ACCENT);
    Colour cool = render_view_ink(render_view, INK_WARNING);
    Canvas canvas = camera->canvas;
    canvas.glow = false;
    Rng rng = {blast->seed};
    for (int sparks = clamp_int((int)(3 * radius), SPARKS_MIN, SPARKS_MAX); sparks > 0; sparks--) {
        Vec3 heading = frame_direction_out(pose, rng_direction(&rng));
        Vec3 at =
            vec_along(pose->position, heading, (radius / 3 + spread) * rng_real(&rng, 0.1, 1));
        double spent = blast->age_s / (BLAST_SECONDS * rng_real(&rng, 0.3, 1));
        Point pixel;
        if (spent >= 1 || !camera_project(camera, at, &pixel))
            continue;
        Colour colour = colour_mix(colour_mix(hot, warm, 4 * spent), cool, 1.8 * spent - 0.5);
        double pens = clamp(4000 / at.z, 1.4, 3) * (1 - 0.4 * spent);
        canvas_dot(&canvas, pixel, pens, colour_fade(colour, 2.5 * (1 - spent)));
    }
}
