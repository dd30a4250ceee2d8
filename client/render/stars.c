/* Stars and stardust are fixed in the system's frame. The dust is generated again for every frame
 * from a constant seed, so it needs no state and moves correctly for any camera. */
#include "client/render/render_view.h"
#include "common/base/rng.h"

enum {
    DUST_COUNT = 1300,
    WITCHSPACE_DUST_COUNT = DUST_COUNT / 5,
    DUST_SEED = 42,
};

/* A dust particle's streak shows where it was this long ago. */
#define STREAK_SECONDS 0.045

static bool in_witchspace(const ViewState *view_state)
{
    return view_state->aboard && view_state->cockpit.lamps & LAMP_WITCHSPACE;
}

void stars_draw(const RenderView *render_view)
{
    if (in_witchspace(render_view->view_state))
        return;
    Pose eye = frame_pose_out(&render_view->view_state->viewer, &render_view->eye);
    Colour ink = render_view_ink(render_view, INK_DUST);
    Canvas canvas = render_view->camera.canvas;
    canvas.glow = false;
    for (int i = 0; i < STAR_COUNT; i++) {
        Vec3 star =
            vec_scale(frame_direction_in(&eye, render_view->renderer->stars[i]), SIGHT_RANGE);
        Point pixel;
        if (!camera_shows(&render_view->camera, star, &pixel))
            continue;
        double rank = (double)i / STAR_COUNT;
        canvas_dot(&canvas, pixel, 1.2, colour_fade(ink, 0.14 + 0.4 * rank * rank * rank));
    }
}

/* One cube of dust is tiled through all space. Returns the offset from the eye, along one axis, of
 * a particle's nearest copy. */
static double nearest_copy(Rng *rng, double eye)
{
    const double side = 2 * DUST_RANGE;
    double gap = rng_real(rng, 0, side) - eye;
    return gap - side * floor(gap / side + 0.5);
}

void stars_draw_dust(const RenderView *render_view)
{
    const ViewState *view_state = render_view->view_state;
    Pose eye = frame_pose_out(&view_state->viewer, &render_view->eye);
    Vec3 streak = frame_direction_in(&render_view->eye,
                                     (Vec3){0, 0, view_state_speed(view_state) * STREAK_SECONDS});
    Colour ink = render_view_ink(render_view, INK_DUST);
    Rng rng = {DUST_SEED};
    for (int left = in_witchspace(view_state) ? WITCHSPACE_DUST_COUNT : DUST_COUNT; left > 0;
         left--) {
        Vec3 gap;
        gap.x = nearest_copy(&rng, eye.position.x);
        gap.y = nearest_copy(&rng, eye.position.y);
        gap.z = nearest_copy(&rng, eye.position.z);
        Vec3 particle = frame_direction_in(&eye, gap);
        double nearness = 1 - vec_length(particle) / DUST_RANGE;
        Point pixel;
        if (nearness <= 0 || !camera_shows(&render_view->camera, particle, &pixel))
            continue;
        Colour colour = colour_fade(ink, 3.5 * nearness);
        camera_line(&render_view->camera, particle, vec_add(particle, streak),
                    colour_fade(colour, 0.3));
        canvas_dot(&render_view->camera.canvas, pixel, 1.3 + 1.2 * nearness, colour);
    }
}
