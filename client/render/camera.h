/* Perspective projection. A camera is at the origin and looks along z through the middle of a
 * canvas. Points are given in the camera's frame. The canvas's shorter side sets the scale, so a
 * wider or taller canvas shows more and stretches nothing. */
#pragma once

#include "client/render/canvas.h"
#include "common/base/vec.h"

/* The near clipping plane. */
#define CAMERA_NEAR 1.0

typedef struct {
    Canvas canvas;
    Point centre;
    double focal; /* the focal length, in pixels */
} Camera;

Camera camera_on(const Canvas *canvas);

/* Returns false for a point behind the near plane. The pixel may still be off the canvas. */
bool camera_project(const Camera *camera, Vec3 point, Point *pixel);

/* The same, but also false for a point that is off the canvas. */
bool camera_shows(const Camera *camera, Vec3 point, Point *pixel);

/* Frustum culling: whether any part of a sphere may be in view. */
bool camera_sees(const Camera *camera, Vec3 centre, double radius);

void camera_line(const Camera *camera, Vec3 from, Vec3 to, Colour colour);

/* A line `pens` times the usual width. */
void camera_stroke(const Camera *camera, Vec3 from, Vec3 to, double pens, Colour colour);

enum { CAMERA_CORNERS_MAX = 16 };

/* Fills a flat convex polygon. */
void camera_fill(const Camera *camera, const Vec3 *corners, int count, Colour colour);
