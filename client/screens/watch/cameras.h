/* The cameras that stand outside a ship. Their poses are in the anchor's frame. */
#pragma once

#include "client/render/renderer.h"
#include "client/state/view_state.h"
#include "proto/messages/watch.h"

/* The same sky from somewhere else. The ship that it was seen from becomes a contact. */
typedef struct {
    ViewState view_state;
    Contact contacts[SLOT_COUNT + 1];
    Blast blasts[SLOT_COUNT];
} DerivedView;

const ViewState *view_from_camera(DerivedView *derived, const ViewState *view_state,
                                  const Pose *camera);

/* NULL if that ship is not in the sky. */
const ViewState *view_from_ship(DerivedView *derived, const ViewState *view_state,
                                const MsgSecondShip *ship);

/* The nearest pilot's ship that is no friend, or failing that no matter whose. Or NULL. */
const Contact *view_nearest_enemy(const ViewState *view_state);

/* Axes that lag behind the ones that they are given, so that a turn shows as a turn. */
typedef struct {
    Pose pose;
    Slot slot;
    double time_s;
} ChaseCamera;

/* Behind the viewer's ship. */
Pose chase_camera_pose(ChaseCamera *chase, const Renderer *renderer, const ViewState *view_state);

/* Over the viewer's shoulder, with the rival in the picture too. */
Pose shoulder_camera_pose(ChaseCamera *chase, const Renderer *renderer, const ViewState *view_state,
                          const Contact *enemy);

/* Each from -1 to 1. */
typedef struct {
    double ahead, right, up;
} CameraInput;

/* Flies a free camera, and keeps it within reach of the viewer, around whom the sky is known. */
void free_camera_move(Pose *camera, const ViewState *view_state, CameraInput input,
                      double elapsed_s);
