/* The 3D scanner (radar) and the compass. Both use the ship's own axes, whichever view the pilot
 * has chosen. */
#pragma once

#include "client/render/occupancy.h"
#include "client/render/renderer.h"
#include "client/state/view_state.h"

/* The scanner's ellipse shows the plane of the ship's wings, seen from behind and above. */
typedef struct {
    Point centre;
    double radius_x, radius_y;
    double range;      /* the distance that the rim represents */
    bool linear;       /* as in 1984: nothing is magnified, and every stick has a flag */
    Occupancy corners; /* instruments along the top edge, which blips stay below */
} Scanner;

/* A scanner that fills a canvas, leaving room for the sticks. */
Scanner scanner_on(const Canvas *canvas, double range);

void scanner_draw_grid(const Canvas *canvas, const Renderer *renderer, const Scanner *scanner);

/* Draws a stick and a blip for each contact in range. If `colour` is 0, each has its own colour. */
void scanner_draw_contacts(const Canvas *canvas, const Renderer *renderer, const Scanner *scanner,
                           const ViewState *view_state, Colour colour);

/* The needle is a solid dot for a target ahead and a hollow one for a target behind. If `colour` is
 * 0, it has the two classic colours. Friends are shown as small marks. */
void compass_draw(const Canvas *canvas, const Renderer *renderer, Point centre, double radius,
                  const ViewState *view_state, Colour colour);
