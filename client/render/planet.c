/* A planet, with its air, night side, cities, rings and moons. */
#include "client/render/render_view.h"
#include "client/render/scenery.h"
#include "client/render/sphere.h"
#include "common/base/rng.h"
#include "common/base/util.h"

#define TURN_RATE 0.02   /* radians a second */
#define ORBIT_RATE 0.004 /* of the nearest moon */
#define SYSTEM_RADII 3.2 /* holds the rings and the moons */

static Colour tint(const RenderView *render_view, Colour colour)
{
    return style_tint(&render_view->renderer->style, colour);
}

/* Axes whose roof is the planet's pole, turned around it by `turned` radians. */
static Pose polar_pose(const Pose *pose, Vec3 pole, double turned)
{
    Pose upright = pose_facing((Vec3){0, 0, 0}, vec_cross((Vec3){1, 0, 0}, pole), pole);
    Pose spun = pose_facing((Vec3){0, 0, 0}, (Vec3){sin(turned), 0, cos(turned)}, (Vec3){0, 1, 0});
    Pose local = frame_pose_out(&upright, &spun);
    return frame_pose_out(pose, &local);
}

static void draw_air(const Sphere *globe, Colour air)
{
    enum { BANDS = 7 };
    double angle = sphere_angle(globe), depth = fmin(0.07 * angle, 0.04);
    SphereBands bands = {0};
    for (int i = 0; i < BANDS; i++)
        sphere_add_band(&bands, angle + depth * (1 - (double)i / BANDS),
                        colour_fade(air, 0.22 * pow((i + 1.0) / BANDS, 2.5)));
    sphere_add_band(&bands, angle, 0); /* the ground covers the rest */
    sphere_draw_bands(globe, &bands, 0, 0);
}

static void draw_cities(const Sphere *globe, const Surface *surface, int count, Colour colour)
{
    const double shown_from_pens = 30;
    double size = sphere_pens(globe);
    for (int i = 0; i < min_int(count, SURFACE_CITIES) && size > shown_from_pens; i++) {
        Vec3 normal = frame_direction_out(&globe->pose, surface->cities[i]);
        Vec3 at = vec_along(globe->pose.position, normal, globe->radius);
        double dark = 1 - 2.5 * sphere_daylight(globe, normal);
        Point pixel;
        if (dark > 0 && vec_dot(normal, at) < 0 && camera_project(&globe->camera, at, &pixel))
            canvas_dot(&globe->camera.canvas, pixel, clamp(size / 130, 0.8, 1.6) + 0.3 * (i % 3),
                       colour_fade(colour, 0.85 * dark));
    }
}

/* Draws the half of each ring that the globe may cover if `behind`, and otherwise the rest. */
static void draw_rings(const Sphere *globe, const PlanetScenery *scenery, Colour colour,
                       bool behind)
{
    enum { RINGS_MAX = 11, SIDES = 128, PENS_PER_RING = 9 };
    const double in_shadow = 0.16;
    int rings = (int)clamp(sphere_pens(globe) / PENS_PER_RING, 3, RINGS_MAX);
    Vec3 centre = globe->pose.position, spokes[SIDES + 1];
    for (int i = 0; i <= SIDES; i++)
        spokes[i] = frame_direction_out(
            &globe->pose, (Vec3){cos(2 * PI * i / SIDES), 0, sin(2 * PI * i / SIDES)});
    Rng rng = {scenery->seed};
    for (int ring = 0; ring < rings; ring++) {
        double outward = (ring + rng_real(&rng, 0, 0.8)) / rings;
        double radii = scenery->ring_inner + outward * (scenery->ring_outer - scenery->ring_inner);
        double strength = rng_real(&rng, 0.25, 0.85);
        for (int i = 0; i < SIDES; i++) {
            Vec3 from = vec_along(centre, spokes[i], radii * globe->radius);
            if (behind != (vec_dot(spokes[i], centre) * radii > -globe->radius))
                continue;
            double sunward = vec_dot(spokes[i], globe->light);
            bool shaded = sunward < 0 && radii * radii * (1 - sunward * sunward) < 1;
            camera_line(&globe->camera, from,
                        vec_along(centre, spokes[i + 1], radii * globe->radius),
                        colour_fade(colour, strength * (shaded ? in_shadow : 1)));
        }
    }
}

static void draw_globe(const RenderView *render_view, const Sphere *globe,
                       const PlanetScenery *scenery)
{
    const Colour city_light = 0xFFFFD890;
    Colour ground = tint(render_view, scenery->ground), air = tint(render_view, scenery->air);
    Colour lines = tint(render_view, scenery->lines), dust = colour_mix(lines, air, 0.4);
    const Surface *surface =
        surface_cache_get(render_view->renderer->surfaces, scenery->surface, scenery->seed);
    if (scenery->ring_outer > 0)
        draw_rings(globe, scenery, dust, true);
    draw_air(globe, air);
    sphere_draw_ground(globe, colour_mix(COLOUR_BLACK, ground, 0.07),
                       colour_mix(COLOUR_BLACK, ground, 0.85));
    sphere_draw_surface(globe, surface, lines, 0.1);
    draw_cities(globe, surface, scenery->cities, tint(render_view, city_light));
    sphere_draw_limb(globe, 1.2, air, 0.3);
    if (scenery->ring_outer > 0)
        draw_rings(globe, scenery, dust, false);
}

/* A moon is only scenery, so it keeps its distance from a ship that flies at it. */
static Pose moon_pose(const Pose *planet, const PlanetScenery *scenery, Moon moon, double time_s)
{
    double orbits = scenery->moons[0].orbit / moon.orbit;
    Pose pose = polar_pose(planet, scenery->pole, moon.phase + ORBIT_RATE * orbits * time_s);
    pose.position = vec_along(pose.position, pose.nose, moon.orbit * BODY_RADIUS);
    double nearest = 4 * moon.radius * BODY_RADIUS;
    if (vec_length(pose.position) < nearest)
        pose.position = vec_scale(vec_normalize(pose.position), nearest);
    return pose;
}

static void draw_moons(const RenderView *render_view, const Pose *planet, Vec3 light,
                       const PlanetScenery *scenery, bool behind)
{
    const Colour rock = 0xFF3A3C44, rims = 0xFFD0D4E0;
    for (int i = 0; i < scenery->moon_count; i++) {
        Pose pose = moon_pose(planet, scenery, scenery->moons[i], render_view->view_state->time_s);
        double radius = scenery->moons[i].radius * BODY_RADIUS;
        if (behind != (vec_length(pose.position) > vec_length(planet->position)) ||
            !camera_sees(&render_view->camera, pose.position, radius))
            continue;
        Sphere moon = sphere_seen_by(&render_view->camera, &pose, radius, light);
        sphere_draw_ground(&moon, COLOUR_BLACK, tint(render_view, rock));
        sphere_draw_surface(&moon,
                            surface_cache_get(render_view->renderer->surfaces, SURFACE_MOON, 0),
                            tint(render_view, rims), 0.1);
        sphere_draw_limb(&moon, 0.9, tint(render_view, rims), 0.2);
    }
}

void planet_draw(const RenderView *render_view, const Pose *pose, Vec3 light)
{
    if (!camera_sees(&render_view->camera, pose->position, SYSTEM_RADII * BODY_RADIUS))
        return;
    PlanetScenery scenery = scenery_planet(render_view->view_state->system);
    Pose spun = polar_pose(pose, scenery.pole, TURN_RATE * render_view->view_state->time_s);
    Sphere globe = sphere_seen_by(&render_view->camera, &spun, BODY_RADIUS, light);
    draw_moons(render_view, pose, light, &scenery, true);
    draw_globe(render_view, &globe, &scenery);
    draw_moons(render_view, pose, light, &scenery, false);
}
