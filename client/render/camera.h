/* Perspective. A camera looks along z from the origin, through the middle of a canvas, and is given
 * points in its own frame. The canvas's shorter side sets the scale, so a wider or taller one shows
 * more sky and stretches nothing. */
#pragma once

#include "client/render/canvas.h"
#include "common/vec.h"

/* Nothing nearer than this is drawn. */
#define CAMERA_NEAR 1.0

typedef struct {
    Canvas canvas;
    Point centre;
    double focal; /* pixels across for one unit at a distance of one */
} Camera;

Camera camera_on(const Canvas *canvas);

/* False for a point behind the eye. It may still be off the canvas. */
bool camera_project(const Camera *camera, Vec3 point, Point *pixel);

/* Whether any of a sphere may show. */
bool camera_sees(const Camera *camera, Vec3 centre, double radius);

void camera_line(const Camera *camera, Vec3 from, Vec3 to, Colour colour);

/* A line `pens` times the usual width. */
void camera_stroke(const Camera *camera, Vec3 from, Vec3 to, double pens, Colour colour);

enum { CAMERA_CORNERS_MAX = 16 };

/* Fills a flat convex polygon. */
void camera_fill(const Camera *camera, const Vec3 *corners, int count, Colour colour);
