/* The panel that describes the ship in the sights: its type, range, legal status and damage. */
#pragma once

#include "client/screens/hud/layout.h"

/* Keeps a target for a few seconds after it has left the sights. It starts zeroed. */
typedef struct {
    Slot slot;
    ObjectType type;
    double until_s;
} TargetTracker;

/* This frame's target, or NULL. */
const Contact *target_track(TargetTracker *tracker, const ViewState *view_state, double now_s);

/* Does nothing if `target` is NULL. */
void target_panel_draw(Hud *hud, const ViewState *view_state, const Contact *target);
