/* Drawing a sphere in perspective, for planets, moons and suns.
 *
 * The rays from the eye to a sphere form a cone, and each row of pixels crosses that cone in one
 * span. This is exact at any distance, even if the sphere's centre is behind the eye. */
#pragma once

#include "client/render/camera.h"
#include "client/render/surface.h"
#include "common/rules/flight/frame.h"

typedef struct {
    Camera camera;
    Pose pose; /* in the camera's frame; its roof is the pole */
    double radius;
    Vec3 light; /* towards the sun, in the camera's frame */
} Sphere;

/* A distant sphere gets a shifted camera that keeps it round, so use the sphere's own camera, pose
 * and light for whatever is drawn with it. */
Sphere sphere_seen_by(const Camera *camera, const Pose *pose, double radius, Vec3 light);

/* Radians from its centre to its edge, as the eye sees it. */
double sphere_angle(const Sphere *sphere);

/* Roughly its radius on the canvas, in pens. */
double sphere_pens(const Sphere *sphere);

/* From 0 at night to 1 at noon, where the ground faces `normal`. */
double sphere_daylight(const Sphere *sphere, Vec3 normal);

/* Axes at the eye whose nose points at the sphere. They do not turn as the eye rolls. */
Pose sphere_sight_axes(const Sphere *sphere);

/* The direction that lies `angle` from the nose of `axes`, and `around` radians around it. */
Vec3 sphere_ray(const Pose *axes, double angle, double around);

enum { SPHERE_BANDS_MAX = 40 };

/* Concentric cones, widest first. Each one colours the ring between itself and the next. */
typedef struct {
    double cosines[SPHERE_BANDS_MAX];
    Colour colours[SPHERE_BANDS_MAX];
    int count;
} SphereBands;

void sphere_add_band(SphereBands *bands, double angle, Colour colour);

/* Each group of rows is widened by up to `shimmer` pixels, at random from `seed`. */
void sphere_draw_bands(const Sphere *sphere, const SphereBands *bands, double shimmer,
                       uint64_t seed);

/* Fills the disc, from `night` on the side away from the light to `noon`. */
void sphere_draw_ground(const Sphere *sphere, Colour night, Colour noon);

/* These fade to `at_night`, from 0 to 1, on the side away from the light. */
void sphere_draw_surface(const Sphere *sphere, const Surface *surface, Colour colour,
                         double at_night);
void sphere_draw_limb(const Sphere *sphere, double pens, Colour colour, double at_night);
