/* The sparks and fragments behind a damaged ship. Each particle is a function of the ship's slot
 * and the time, so nothing is kept from frame to frame. */
#include "client/render/render_view.h"
#include "common/base/rng.h"
#include "common/base/util.h"

enum { SPARKS_MAX = 44, FRAGMENTS_MAX = 10, WOUNDS = 3 };

#define TRAILS_BELOW 0.75 /* of a ship's energy */
#define SPARK_SECONDS 0.7
#define FRAGMENT_SECONDS 1.8
#define DRIFT_RADII_PER_S 3.5 /* how fast the trail falls behind a ship that is standing still */

typedef struct {
    Vec3 at, velocity; /* in the ship's frame */
    double spent;      /* the share of its life that has passed */
    Rng rng;           /* constant over that life */
} Particle;

/* Particle `index` is born again every `life_s`, at one of the ship's wounds. */
static Particle particle_now(const RenderView *render_view, const Contact *ship, int index,
                             double life_s)
{
    const double golden_ratio = 0.618034; /* spreads the births evenly, whatever their number */
    const Model *model = &render_view->renderer->models[ship->type];
    double lives = render_view->view_state->time_s / life_s + index * golden_ratio;
    Rng wounds = {(uint64_t)ship->slot * WOUNDS + (uint64_t)(index % WOUNDS)};
    Vec3 wound = vec_scale(model->vertices[rng_below(&wounds, model->vertex_count)], 0.6);

    Particle particle = {
        .spent = lives - floor(lives),
        .rng = {(uint64_t)llround(floor(lives)) << 24 ^ (uint64_t)index << 12 ^ ship->slot}};
    particle.velocity = vec_scale(rng_direction(&particle.rng), 0.9 * model->radius / life_s);
    particle.velocity.z -= DRIFT_RADII_PER_S * model->radius + ship->speed / 2;
    particle.at = vec_along(wound, particle.velocity, particle.spent * life_s);
    return particle;
}

static void draw_spark(const RenderView *render_view, const Camera *camera, const Pose *pose,
                       Particle spark)
{
    const double streak_s = 0.05;
    Colour colour = colour_mix(render_view_ink(render_view, INK_HULL),
                               render_view_ink(render_view, INK_ACCENT), 5 * spark.spent);
    colour = colour_mix(colour, render_view_ink(render_view, INK_WARNING), 2 * spark.spent - 0.6);
    camera_stroke(camera, frame_point_out(pose, spark.at),
                  frame_point_out(pose, vec_along(spark.at, spark.velocity, streak_s)), 1.3,
                  colour_fade(colour, 2 * (1 - spark.spent)));
}

/* A tumbling sliver of hull. */
static void draw_fragment(const RenderView *render_view, const Camera *camera, const Pose *pose,
                          Particle fragment, double size)
{
    Vec3 corners[3];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        Vec3 first = rng_direction(&fragment.rng), second = rng_direction(&fragment.rng);
        double turned = 9 * fragment.spent;
        Vec3 offset = vec_along(vec_scale(first, cos(turned)), second, sin(turned));
        corners[i] = frame_point_out(pose, vec_along(fragment.at, offset, size));
    }
    Colour colour = colour_fade(render_view_ink(render_view, INK_HULL), 0.8 * (1 - fragment.spent));
    for (int i = 0; i < COUNT_OF(corners); i++)
        camera_line(camera, corners[i], corners[(i + 1) % COUNT_OF(corners)], colour);
}

void damage_trail_draw(const RenderView *render_view, const Contact *ship, const Pose *pose)
{
    double severity = 1 - view_state_hull_share(render_view->view_state, ship) / TRAILS_BELOW;
    if (severity <= 0)
        return;
    Camera camera = render_view->camera;
    camera.canvas.glow = false;
    double fragment_size = render_view->renderer->models[ship->type].radius / 12;
    for (int i = 0; i < severity * FRAGMENTS_MAX; i++)
        draw_fragment(render_view, &camera, pose,
                      particle_now(render_view, ship, i, FRAGMENT_SECONDS), fragment_size);
    for (int i = 0; i < severity * SPARKS_MAX; i++)
        draw_spark(render_view, &camera, pose, particle_now(render_view, ship, i, SPARK_SECONDS));
}
