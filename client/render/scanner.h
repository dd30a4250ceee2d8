/* The two instruments that say where things are. Both use the ship's own axes, whichever window
 * the pilot is looking through. */
#pragma once

#include "client/net/sky.h"
#include "client/render/renderer.h"

/* An ellipse that is the plane of the ship's wings, seen from behind and above. */
typedef struct {
    Point centre;
    double radius_x, radius_y;
    double range; /* what the rim stands for */
} Scanner;

/* A scanner that fills a canvas, leaving room for the sticks. */
Scanner scanner_on(const Canvas *canvas, double range);

void scanner_draw_grid(const Canvas *canvas, const Renderer *renderer, const Scanner *scanner);

/* A stick for each contact in range, all in `colour`, or each in its own if that is 0. */
void scanner_draw_contacts(const Canvas *canvas, const Renderer *renderer, const Scanner *scanner,
                           const Sky *sky, Colour colour);

/* It points to the station; without one to the nearest hostile pilot; and otherwise to the planet.
 * The needle is a solid dot for a target ahead and a hollow one for a target behind. It is in
 * `colour`, or in the classic two if that is 0. Friends show as small marks. */
void compass_draw(const Canvas *canvas, const Renderer *renderer, Point centre, double radius,
                  const Sky *sky, Colour colour);
