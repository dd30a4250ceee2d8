/* The cameras that stand outside a ship. Their poses are in the anchor's frame. */
#pragma once

#include "client/net/sky.h"
#include "client/render/renderer.h"
#include "proto/messages/watch.h"

/* The same sky from somewhere else. The ship that it was seen from becomes a contact. */
typedef struct {
    Sky sky;
    Contact contacts[SLOT_COUNT + 1];
    Blast blasts[SLOT_COUNT];
} Vantage;

const Sky *vantage_from_camera(Vantage *vantage, const Sky *sky, const Pose *camera);

/* NULL if that ship is not in the sky. */
const Sky *vantage_from_ship(Vantage *vantage, const Sky *sky, const MsgSecondShip *ship);

/* The nearest pilot's ship that is no friend, or failing that no matter whose. Or NULL. */
const Contact *rig_nearest_rival(const Sky *sky);

/* Axes that lag behind the ones that they are given, so that a turn shows as a turn. */
typedef struct {
    Pose pose;
    Slot slot;
    double time_s;
} Boom;

/* Behind the viewer's ship. */
Pose rig_chase(Boom *boom, const Renderer *renderer, const Sky *sky);

/* Over the viewer's shoulder, with the rival in the picture too. */
Pose rig_two_shot(Boom *boom, const Renderer *renderer, const Sky *sky, const Contact *rival);

/* Each from -1 to 1. */
typedef struct {
    double ahead, right, up;
} Nudge;

/* Flies a free camera, and keeps it within reach of the viewer, around whom the sky is known. */
void rig_fly(Pose *camera, const Sky *sky, Nudge nudge, double elapsed_s);
