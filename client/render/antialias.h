/* The inner loops of the canvas: soft-edged lines and discs. Most of a frame's time is
 * spent here, so they work out four pixels of a row at once. Coordinates must be finite. */
#pragma once

#include "client/render/canvas.h"

/* The opacity of a halo, as a share of its line's or its dot's. */
#define HALO_OPACITY 0.16

/* Widths are in pixels. A `halo_width` of 0 means no halo. */
void antialias_line(const Canvas *canvas, Point from, Point to, double width, double halo_width,
                    Colour colour);

void antialias_disc(const Canvas *canvas, Point centre, double radius, Colour colour);
