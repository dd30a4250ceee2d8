/* The cameras that are outside a ship. Their poses are in the anchor's frame, which is fixed in the
 * system. */
#pragma once

#include "client/render/renderer.h"
#include "client/state/view_state.h"
#include "proto/messages/watch.h"

/* A view state seen from another position. The ship that it was first seen from becomes a
 * contact. */
typedef struct {
    ViewState view_state;
    Contact contacts[SLOT_COUNT + 1];
    Blast blasts[SLOT_COUNT];
} DerivedView;

const ViewState *view_from_camera(DerivedView *derived, const ViewState *view_state,
                                  const Pose *camera);

/* NULL if that ship is not among the contacts. */
const ViewState *view_from_ship(DerivedView *derived, const ViewState *view_state,
                                const MsgSecondShip *ship);

/* The nearest pilot's or enemy's ship, preferring those that are not friends. NULL if there is
 * none. */
const Contact *view_nearest_enemy(const ViewState *view_state);

/* A camera whose axes lag behind the ship's, so that the ship can be seen to turn. */
typedef struct {
    Pose pose;
    Slot slot;
    double time_s;
} ChaseCamera;

/* Behind the viewer's ship. */
Pose chase_camera_pose(ChaseCamera *chase, const Renderer *renderer, const ViewState *view_state);

/* Over the viewer's shoulder, with the enemy in the picture too. */
Pose shoulder_camera_pose(ChaseCamera *chase, const Renderer *renderer, const ViewState *view_state,
                          const Contact *enemy);

/* Each from -1 to 1. */
typedef struct {
    double ahead, right, up;
} CameraInput;

/* Moves a free camera. It stays near the viewer, because the client only knows of objects near
 * them. */
void free_camera_move(Pose *camera, const ViewState *view_state, CameraInput input,
                      double elapsed_s);
