#include "client/render/camera.h"

#include <assert.h>

#include "common/base/util.h"

/* 43 degrees across the shorter side. */
#define FOCAL_PER_PIXEL 1.27

Camera camera_on(const Canvas *canvas)
{
    return (Camera){*canvas,
                    {canvas->width / 2.0, canvas->height / 2.0},
                    FOCAL_PER_PIXEL * max_int(min_int(canvas->width, canvas->height), 1)};
}

static Point project(const Camera *camera, Vec3 point)
{
    double scale = camera->focal / point.z;
    return (Point){camera->centre.x + point.x * scale, camera->centre.y - point.y * scale};
}

bool camera_project(const Camera *camera, Vec3 point, Point *pixel)
{
    if (!(point.z >= CAMERA_NEAR))
        return false;
    *pixel = project(camera, point);
    return true;
}

bool camera_shows(const Camera *camera, Vec3 point, Point *pixel)
{
    return camera_project(camera, point, pixel) && pixel->x >= 0 &&
           pixel->x <= camera->canvas.width && pixel->y >= 0 && pixel->y <= camera->canvas.height;
}

/* Tests a sphere against two opposite side planes of the frustum. */
static bool between_edges(double across, double ahead, double slope, double radius)
{
    return fabs(across) - slope * ahead <= radius * sqrt(1 + slope * slope);
}

bool camera_sees(const Camera *camera, Vec3 centre, double radius)
{
    return centre.z + radius >= CAMERA_NEAR &&
           between_edges(centre.x, centre.z, camera->centre.x / camera->focal, radius) &&
           between_edges(centre.y, centre.z, camera->centre.y / camera->focal, radius);
}

static Point project_near_crossing(const Camera *camera, Vec3 a, Vec3 b)
{
    Vec3 crossing = vec_lerp(a, b, (CAMERA_NEAR - a.z) / (b.z - a.z));
    return project(camera, (Vec3){crossing.x, crossing.y, CAMERA_NEAR});
}

void camera_stroke(const Camera *camera, Vec3 from, Vec3 to, double pens, Colour colour)
{
    Point a;
    Point b;
    bool from_ahead = camera_project(camera, from, &a);
    bool to_ahead = camera_project(camera, to, &b);
    if (!from_ahead && !to_ahead)
        return;
    if (!from_ahead)
        a = project_near_crossing(camera, from, to);
    if (!to_ahead)
        b = project_near_crossing(camera, from, to);
    canvas_stroke(&camera->canvas, a, b, pens, colour);
}

void camera_line(const Camera *camera, Vec3 from, Vec3 to, Colour colour)
{
    camera_stroke(camera, from, to, 1, colour);
}

void camera_fill(const Camera *camera, const Vec3 *corners, int count, Colour colour)
{
    assert(count <= CAMERA_CORNERS_MAX);
    Point outline[2 * CAMERA_CORNERS_MAX];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Vec3 next = corners[(i + 1) % count];
        bool ahead = camera_project(camera, corners[i], &outline[kept]);
        kept += ahead;
        if (ahead != (next.z >= CAMERA_NEAR))
            outline[kept++] = project_near_crossing(camera, corners[i], next);
    }
    canvas_fill_convex(&camera->canvas, outline, kept, colour);
}
