/* Stars and stardust are fixed in the system's frame. They are generated again for every frame from
 * a constant seed, so they need no state and move correctly for any camera. */
#include "client/render/outlook.h"
#include "common/rng.h"

enum {
    STAR_COUNT = 2400,
    MOTE_COUNT = 1300,
    WITCHSPACE_MOTE_COUNT = MOTE_COUNT / 5,
    STAR_SEED = 1984,
    MOTE_SEED = 42,
};

/* A dust particle's streak shows where it was this long ago. */
#define STREAK_SECONDS 0.045

static bool in_witchspace(const Sky *sky)
{
    return sky->aboard && sky->cockpit.lamps & LAMP_WITCHSPACE;
}

void stars_draw(const Outlook *outlook)
{
    if (in_witchspace(outlook->sky))
        return;
    Pose eye = frame_pose_out(&outlook->sky->viewer, &outlook->eye);
    Colour ink = outlook_ink(outlook, INK_DUST);
    Canvas canvas = outlook->camera.canvas;
    canvas.glow = false;
    Rng rng = {STAR_SEED};
    for (int i = 0; i < STAR_COUNT; i++) {
        Vec3 star = vec_scale(frame_direction_in(&eye, rng_direction(&rng)), SIGHT_RANGE);
        Point pixel;
        if (!camera_sees(&outlook->camera, star, 0) ||
            !camera_project(&outlook->camera, star, &pixel))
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

void stars_draw_dust(const Outlook *outlook)
{
    const Sky *sky = outlook->sky;
    Pose eye = frame_pose_out(&sky->viewer, &outlook->eye);
    Vec3 streak = frame_direction_in(&outlook->eye, (Vec3){0, 0, sky_speed(sky) * STREAK_SECONDS});
    Colour ink = outlook_ink(outlook, INK_DUST);
    Rng rng = {MOTE_SEED};
    for (int left = in_witchspace(sky) ? WITCHSPACE_MOTE_COUNT : MOTE_COUNT; left > 0; left--) {
        Vec3 gap;
        gap.x = nearest_copy(&rng, eye.position.x);
        gap.y = nearest_copy(&rng, eye.position.y);
        gap.z = nearest_copy(&rng, eye.position.z);
        Vec3 mote = frame_direction_in(&eye, gap);
        double nearness = 1 - vec_length(mote) / DUST_RANGE;
        Point pixel;
        if (nearness <= 0 || !camera_sees(&outlook->camera, mote, 0) ||
            !camera_project(&outlook->camera, mote, &pixel))
            continue;
        Colour colour = colour_fade(ink, 3.5 * nearness);
        camera_line(&outlook->camera, mote, vec_add(mote, streak), colour_fade(colour, 0.3));
        canvas_dot(&outlook->camera.canvas, pixel, 1.3 + 1.2 * nearness, colour);
    }
}
