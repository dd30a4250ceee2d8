/* The tactical overview: the whole fight above a grid, with a trail behind each ship. It frames the
 * ships automatically, and the player can rotate it and zoom. */
#pragma once

#include "client/render/occupancy.h"
#include "client/screens/watch/cameras.h"
#include "common/rules/match/team.h"

enum { TRAILS_MAX = 64, TRAIL_POINTS = 80 };

typedef struct {
    Slot slot;
    ObjectType type;
    int count;                 /* points ever added; 0 if the trail is unused */
    Vec3 points[TRAIL_POINTS]; /* a ring, in the anchor's frame */
    double seen_s, added_s;
} Trail;

/* Starts as all zeros. */
typedef struct {
    Trail trails[TRAILS_MAX];
    double time_s;
    Vec3 centre;
    double radius; /* 0 until it has framed something */
    double turned, tilted, magnified;
} Overview;

/* `plot` is the view state as seen from the anchor, and `around` is the viewer's position. Call it
 * every frame, whichever camera is in use, so that the trails are ready when the overview is
 * chosen. */
void overview_update(Overview *overview, const ViewState *plot, Vec3 around);

void overview_steer(Overview *overview, CameraInput input, double elapsed_s);

/* `followed` gets a ring. If its `team` is known, every pilot is drawn in their team's colour. */
void overview_draw(const Overview *overview, const Canvas *canvas, const Renderer *renderer,
                   const ViewState *plot, Slot followed, Team team);

/* Then the names and distances, wherever `taken` leaves room. */
void overview_draw_labels(const Overview *overview, const Canvas *canvas, const Renderer *renderer,
                          const ViewState *plot, Slot followed, Team team, Occupancy *taken);
