/* A sun. From afar it is the shimmering disc of 1984. Close to, the canopy darkens, which shows the
 * boiling surface inside a bright limb, with prominences and streamers above it. */
#include "client/render/render_view.h"
#include "client/render/scenery.h"
#include "client/render/sphere.h"
#include "common/base/rng.h"
#include "common/base/util.h"

/* The canopy darkens as the sun's angular radius grows from one of these to the other. */
#define DARKENS_FROM 0.22
#define DARKEST_AT 0.55
#define GRANULES_FROM 0.7 /* of the full darkening */

#define TURN_RATE 0.012 /* radians a second */

enum { CORONA_SEED = 1984 };

static void draw_disc(const RenderView *render_view, const Sphere *sun, SunScenery colours,
                      double darkened)
{
    /* Each band costs two spans on every row, so a smaller sun gets fewer. */
    int corona_bands = (int)clamp(sphere_pens(sun) / 14, 10, 16);
    int disc_bands = (int)clamp(sphere_pens(sun) / 18, 10, 22);
    double angle = sphere_angle(sun), reach = fmin(0.65 * angle, 0.17);
    SphereBands bands = {0};
    for (int i = 0; i < corona_bands; i++) {
        double outward = 1 - (double)i / corona_bands, inward = (i + 1.0) / corona_bands;
        sphere_add_band(&bands, angle + reach * pow(outward, 1.6),
                        colour_fade(colours.corona, 0.1 * inward + 0.45 * pow(inward, 2.6)));
    }
    Colour ember = colour_mix(COLOUR_BLACK, colours.corona, 0.34);
    for (int i = 0; i < disc_bands; i++) {
        double inward = (double)i / disc_bands;
        double glaring = 0.4 + 0.6 * pow(inward, 0.8);
        double filtered = 1.7 * pow(1 - inward, 2) - 1;
        /* From the ember at -1, through the corona's colour, to the core's at 1. */
        double heat = glaring + (filtered - glaring) * darkened;
        sphere_add_band(&bands, angle * (1 - (0.6 - 0.1 * darkened) * inward * inward),
                        colour_mix(colours.corona, heat < 0 ? ember : colours.core, fabs(heat)));
    }
    double pen = sun->camera.canvas.pen;
    double shimmer = fmin(0.045 * sphere_pens(sun), 9) * pen * (1 - 0.8 * darkened);
    sphere_draw_bands(sun, &bands, shimmer, render_view_flicker(render_view));
}

/* The point that the eye sees `height` radians above the limb. */
static Vec3 above_limb(const Sphere *sun, const Pose *axes, double around, double height)
{
    return vec_scale(sphere_ray(axes, sphere_angle(sun) + height, around), sun->radius);
}

static void draw_streamers(const Sphere *sun, Colour colour, double time_s)
{
    enum { STREAMERS = 130, PARTS = 3 };
    Pose axes = sphere_sight_axes(sun);
    double reach = fmin(0.7 * sphere_angle(sun), 0.2);
    Rng rng = {CORONA_SEED};
    for (int i = 0; i < STREAMERS; i++) {
        double around = rng_real(&rng, 0, 2 * PI), size = rng_real(&rng, 0.3, 1);
        double length = reach * size * size * (0.8 + 0.2 * sin(0.9 * time_s + i));
        Vec3 root = above_limb(sun, &axes, around, 0), tip = above_limb(sun, &axes, around, length);
        for (int part = 0; part < PARTS; part++)
            camera_line(&sun->camera, vec_lerp(root, tip, (double)part / PARTS),
                        vec_lerp(root, tip, (part + 1.0) / PARTS),
                        colour_fade(colour, 0.36 / (1 << part)));
    }
}

/* Each is a few arches, one inside another, that swell and sink. */
static void draw_prominences(const Sphere *sun, Colour colour, double time_s)
{
    enum { PROMINENCES = 17, ARCHES = 3, SIDES = 14 };
    Pose axes = sphere_sight_axes(sun);
    double angle = sphere_angle(sun);
    Rng rng = {CORONA_SEED};
    for (int i = 0; i < PROMINENCES; i++) {
        double around = 2 * PI * (i + rng_real(&rng, 0, 0.7)) / PROMINENCES;
        double size = rng_real(&rng, 0.3, 1) * fmin(0.2 * angle, 0.12);
        double lean = rng_real(&rng, -0.5, 0.5);
        size *= 0.8 + 0.2 * sin(0.35 * time_s + 2.4 * i);
        for (int arch = 0; arch < ARCHES; arch++) {
            double height = size * (1 - 0.24 * arch);
            Vec3 from = {0, 0, 0};
            for (int corner = 0; corner <= SIDES; corner++) {
                double along = PI * corner / SIDES, up = sin(along);
                double aside = (0.45 + 0.3 * up) * cos(along) + lean * up;
                Vec3 to = above_limb(sun, &axes, around + height * aside / sin(angle), height * up);
                if (corner > 0)
                    camera_line(&sun->camera, from, to, colour_fade(colour, 0.9 - 0.2 * arch));
                from = to;
            }
        }
    }
}

void sun_draw(const RenderView *render_view, const Pose *pose)
{
    if (!camera_sees(&render_view->camera, pose->position, 2 * BODY_RADIUS)) /* with its corona */
        return;
    const DisplayStyle *style = &render_view->renderer->style;
    double time_s = style->reduced_flashing ? 0 : render_view->view_state->time_s;
    SunScenery colours = scenery_sun(render_view->view_state->system);
    colours = (SunScenery){style_tint(style, colours.core), style_tint(style, colours.corona)};
    Sphere sun = sphere_seen_by(&render_view->camera, pose, BODY_RADIUS, pose->roof);
    double darkened =
        clamp((sphere_angle(&sun) - DARKENS_FROM) / (DARKEST_AT - DARKENS_FROM), 0, 1);
    Colour flame = colour_mix(colours.corona, colours.core, 0.6);

    draw_disc(render_view, &sun, colours, darkened);
    draw_streamers(&sun, colour_fade(flame, clamp(sphere_pens(&sun) / 120, 0, 1)), time_s);
    if (!(darkened > 0))
        return;
    draw_prominences(&sun, colour_fade(flame, 3 * darkened), time_s);
    sphere_draw_limb(&sun, 1.5, colour_fade(colours.core, darkened), 1);
    if (darkened < GRANULES_FROM)
        return;
    double turned = TURN_RATE * time_s;
    Pose spin = pose_facing((Vec3){0, 0, 0}, (Vec3){sin(turned), 0, cos(turned)}, (Vec3){0, 1, 0});
    sun.pose = frame_pose_out(&sun.pose, &spin);
    sphere_draw_surface(&sun, surface_cache_get(render_view->renderer->surfaces, SURFACE_PLASMA, 0),
                        colour_fade(flame, 0.75 * (darkened - GRANULES_FROM) / (1 - GRANULES_FROM)),
                        1);
}
