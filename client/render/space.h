/* The 3D view of space. Except for space_draw_model(), each call draws the whole of its canvas. */
#pragma once

#include "client/render/occupancy.h"
#include "client/render/renderer.h"
#include "client/state/format.h"
#include "client/state/view_state.h"
#include "common/rules/flight/frame.h"

/* Detects damage by comparing each frame's gauges with the previous frame's. Keep one for each
 * view. It starts zeroed. */
typedef struct {
    bool watching;
    Slot slot;
    Cockpit last;
    double fore_until_s, aft_until_s; /* when each flash will have faded */
    uint8_t hits_taken;
    double bearing_until_s;
} DamageFlash;

/* The ink for a hull with this share of its energy left. */
static inline Ink hull_ink(double share)
{
    return share > 0.6 ? INK_GOOD : share > 0.3 ? INK_CAUTION : INK_WARNING;
}

typedef struct {
    /* If false, this is the cockpit view that the view state names, with sights. If true, `eye` is
     * the camera's pose in the viewer's frame, and the viewer's own ship is drawn. */
    bool outside;
    Pose eye;
    bool bare;             /* no sights, labels, arrows or border */
    double zoom;           /* magnification; 0 means 1 */
    DamageFlash *damage;   /* may be NULL */
    const Vec3 *goal;      /* in the viewer's frame: gets an arrow while out of view. May be NULL */
    const Contact *target; /* gets a ring that shows how hurt it is. May be NULL */
    bool labels_later;     /* the caller will call space_draw_labels() */
} SpaceView;

void space_draw(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state,
                const SpaceView *view);

/* What text must keep clear of: the sights, the docking aid and the viewer's own ship. */
Occupancy space_occupancy(const Canvas *canvas, const Renderer *renderer,
                          const ViewState *view_state, const SpaceView *view);

/* Draws pilots' names and the arrows to things out of view, wherever `taken` leaves room. */
void space_draw_labels(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state,
                       const SpaceView *view, Occupancy *taken);

/* The viewer's ship as a contact, without its name. */
Contact space_own_ship(const ViewState *view_state);

/* A chase camera's pose, behind and above a ship of the given type, in that ship's frame. */
Pose space_chase_eye(const Renderer *renderer, ObjectType type);

typedef enum { TUNNEL_LAUNCH, TUNNEL_HYPERSPACE } Tunnel;

#define LAUNCH_TUNNEL_S 0.9

/* Draws the launch or hyperspace tunnel. `progress` runs from 0 to 1. */
void space_draw_tunnel(const Canvas *canvas, const Renderer *renderer, Tunnel tunnel,
                       double progress);

/* One model, over what is already on the canvas. `pose` is in the camera's frame. */
void space_draw_model(const Canvas *canvas, const Renderer *renderer, ObjectType type,
                      const Pose *pose);

/* Does the slow part of drawing a system's planet and sun in advance, so that no frame of flight
 * has to. */
void space_prepare(const Renderer *renderer, SystemId system);

/* A system's planet, with its rings and moons, to fill a canvas over what is already there. */
void space_draw_portrait(const Canvas *canvas, const Renderer *renderer, SystemId system,
                         double time_s);

/* A pose for space_draw_model() that turns with time and just fits any canvas. */
Pose space_showroom_pose(const Renderer *renderer, ObjectType type, double time_s);

/* Stars and drifting dust, to go behind menus. */
void space_draw_backdrop(const Canvas *canvas, const Renderer *renderer, double time_s);
