/* The parts of the 3D view that space_draw() puts together, and the camera and state that they
 * share. */
#pragma once

#include "client/render/camera.h"
#include "client/render/space.h"

typedef struct {
    Camera camera;
    const Renderer *renderer;
    const ViewState *view_state;
    Pose eye; /* in the viewer's frame */
} RenderView;

static inline Colour render_view_ink(const RenderView *render_view, Ink ink)
{
    return renderer_ink(render_view->renderer, ink);
}

/* A random seed for flickering effects. It changes every beat, or never with reduced flashing. */
static inline uint64_t render_view_flicker(const RenderView *render_view)
{
    if (render_view->renderer->style.reduced_flashing)
        return 0;
    return (uint64_t)llround(render_view->view_state->time_s * BEATS_PER_SECOND);
}

static inline Ink laser_ink(LaserKind laser)
{
    return laser == LASER_NONE ? INK_PULSE_LASER : INK_PULSE_LASER + (laser - LASER_PULSE);
}

enum { DUST_RANGE = 700 }; /* dust is drawn within this distance of the eye */

#define SIGHTS_RADIANS 0.042 /* from the centre of the sights to the tip of an arm */

void stars_draw(const RenderView *render_view);
void stars_draw_dust(const RenderView *render_view);

/* Every `pose` below is in the eye's frame. */

/* Draws the system's planet, with its rings and moons. `light` points towards the sun. */
void planet_draw(const RenderView *render_view, const Pose *pose, Vec3 light);
void sun_draw(const RenderView *render_view, const Pose *pose);

/* Draws the tunnel behind a station's slot, and its lights, over the hull. */
void station_slot_draw(const RenderView *render_view, const Model *model, const Pose *pose);

/* Draws any object that has a model. */
void wireframe_draw(const RenderView *render_view, const Contact *contact, const Pose *pose);

void blast_draw(const RenderView *render_view, const Blast *blast, const Pose *pose);

/* The sparks and fragments that a damaged ship sheds. */
void damage_trail_draw(const RenderView *render_view, const Contact *ship, const Pose *pose);

/* A beam that leaves `muzzle` along `direction`. */
void beam_draw(const RenderView *render_view, Vec3 muzzle, Vec3 direction, Ink ink);

/* The viewer's own beam, from inside the cockpit. */
void beam_draw_own(const RenderView *render_view);

/* Draws friend and enemy markers, the missile lock, and how hurt `target` is. It may be NULL. */
void target_marks_draw(const RenderView *render_view, const Contact *target);

/* Draws names, and arrows to the nearest threat and to `goal`, which may be NULL. */
void target_labels_draw(const RenderView *render_view, const Vec3 *goal, Occupancy *taken);

/* An arc that reaches `half_rad` each side of `middle_rad`, which is clockwise from the right. */
void overlay_draw_arc(const Canvas *canvas, Point centre, double radius, double middle_rad,
                      double half_rad, double pens, Colour colour);

Rect overlay_sights_area(const Camera *camera);
void overlay_draw_sights(const RenderView *render_view);
void overlay_draw_damage(const RenderView *render_view, DamageFlash *flash);
void overlay_draw_ecm(const RenderView *render_view);
