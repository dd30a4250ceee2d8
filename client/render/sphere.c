#include "client/render/sphere.h"

#include "common/base/rng.h"
#include "common/base/util.h"

enum { LIMB_SIDES_MAX = 160, SHADES = 20 };

#define TRUE_SHAPE_FROM 0.7 /* radius over depth, above which true perspective is used */
#define CONE_WIDEST 1.56    /* radians from axis to edge: just short of flat */

/* The cosine of the sun's angle from overhead, where night begins. Ships arrive with the sun behind
 * them, so night comes early to give them some of it to see. */
#define DUSK 0.34

typedef struct {
    double left, right; /* in pixels; empty unless left < right */
} Span;

/* Perspective stretches a sphere near the edge of a wide window into an oval. To avoid that, a
 * distant sphere is moved onto the camera's axis, with the same side showing, and the camera's
 * centre is shifted so that it is still drawn in the right place. */
Sphere sphere_seen_by(const Camera *camera, const Pose *pose, double radius, Vec3 light)
{
    Sphere sphere = {*camera, *pose, radius, light};
    sphere.camera.canvas.curve = true;
    sphere.camera.canvas.glow = false; /* so many haloes would merge, and take too long */
    Vec3 at = pose->position;
    if (at.z <= 0)
        return sphere;
    double share = clamp((TRUE_SHAPE_FROM - radius / at.z) / (TRUE_SHAPE_FROM / 2), 0, 1);
    Vec3 moved = {at.x * (1 - share), at.y * (1 - share), at.z};
    double bearing = atan2(at.y, at.x);
    Vec3 hinge = {-sin(bearing), cos(bearing), 0};
    Pose before = pose_facing(at, at, hinge);
    Pose after = pose_facing(moved, moved, hinge);
    Pose relative = frame_pose_in(&before, pose);
    sphere.pose = frame_pose_out(&after, &relative);
    sphere.light = frame_direction_out(&after, frame_direction_in(&before, light));
    sphere.camera.centre.x += share * camera->focal * at.x / at.z;
    sphere.camera.centre.y -= share * camera->focal * at.y / at.z;
    return sphere;
}

double sphere_angle(const Sphere *sphere)
{
    return fmin(asin(fmin(sphere->radius / vec_length(sphere->pose.position), 1)), CONE_WIDEST);
}

double sphere_pens(const Sphere *sphere)
{
    return sphere_angle(sphere) * sphere->camera.focal / sphere->camera.canvas.pen;
}

double sphere_daylight(const Sphere *sphere, Vec3 normal)
{
    double height = (vec_dot(normal, sphere->light) - DUSK) / (1 - DUSK);
    return height > 0 ? sqrt(height < 1 ? height : 1) : 0;
}

Pose sphere_sight_axes(const Sphere *sphere)
{
    return pose_facing((Vec3){0, 0, 0}, sphere->pose.position, sphere->pose.roof);
}

Vec3 sphere_ray(const Pose *axes, double angle, double around)
{
    return frame_direction_out(
        axes, (Vec3){sin(angle) * cos(around), sin(angle) * sin(around), cos(angle)});
}

void sphere_add_band(SphereBands *bands, double angle, Colour colour)
{
    bands->cosines[bands->count] = cos(fmin(angle, CONE_WIDEST));
    bands->colours[bands->count++] = colour;
}

/* The y of the rays (x, y, 1) through a row of pixels. */
static double row_slope(const Camera *camera, int row)
{
    return (camera->centre.y - row - 0.5) / camera->focal;
}

/* Solves (axis . ray)^2 = cosine^2 |ray|^2 for the rays (x, y, 1) of one row. */
static Span cone_span(const Camera *camera, Vec3 axis, double cosine, double y)
{
    double rest = axis.y * y + axis.z;
    double a = axis.x * axis.x - cosine * cosine;
    double b = axis.x * rest;
    double discriminant = b * b - a * (rest * rest - cosine * cosine * (y * y + 1));
    if (discriminant <= 0 || (a < 0 && rest < 0))
        return (Span){0, 0};
    double root = sqrt(discriminant);
    double scale = camera->focal / a;
    Span span = {camera->centre.x + (root - b) * scale, camera->centre.x - (root + b) * scale};
    if (a > 0 && axis.x > 0)
        span.right = INFINITY;
    else if (a > 0)
        span.left = -INFINITY;
    return span;
}

typedef struct {
    Camera camera;
    Vec3 axis;
    SphereBands bands;
    double shimmer;
    uint64_t seed;
} BandsShape;

static void paint_bands(const Raster *raster, const void *queued)
{
    const BandsShape *shape = queued;
    const SphereBands *bands = &shape->bands;
    int rows_alike = (int)lround(1.4 * shape->camera.canvas.pen);
    for (int row = raster->top; row < raster->bottom; row++) {
        Rng rng = {shape->seed ^ (uint64_t)(row / rows_alike) << 32};
        double left_fringe = rng_real(&rng, 0, shape->shimmer);
        double right_fringe = rng_real(&rng, 0, shape->shimmer);
        double y = row_slope(&shape->camera, row);
        double edges[2 * SPHERE_BANDS_MAX], rights[SPHERE_BANDS_MAX];
        Colour colours[2 * SPHERE_BANDS_MAX];
        int count = 0;
        for (; count < bands->count; count++) {
            Span span = cone_span(&shape->camera, shape->axis, bands->cosines[count], y);
            if (!(span.left < span.right))
                break;
            edges[count] = span.left - left_fringe;
            rights[count] = span.right + right_fringe;
        }
        /* In through the bands to the middle, and out again. */
        for (int band = 0; band < count; band++) {
            edges[2 * count - 1 - band] = rights[band];
            colours[band] = colours[2 * count - 2 - band] = bands->colours[band];
        }
        if (count > 0)
            raster_runs(raster, row, edges, colours, 2 * count - 1);
    }
}

void sphere_draw_bands(const Sphere *sphere, const SphereBands *bands, double shimmer,
                       uint64_t seed)
{
    const Canvas *canvas = &sphere->camera.canvas;
    if (canvas->height > 0)
        *(BandsShape *)canvas_queue(canvas, 0, canvas->height, paint_bands, sizeof(BandsShape)) =
            (BandsShape){sphere->camera, vec_normalize(sphere->pose.position), *bands, shimmer,
                         seed};
}

/* The rays through a row of pixels form a plane, which cuts the sphere in a circle. Finds where the
 * near side of that circle passes from one shade to the next, and returns how many such pixels lie
 * within `span`. They are stored from left to right. */
static int find_shade_edges(const Sphere *sphere, double y, Span span, double edges[2 * SHADES])
{
    const Camera *camera = &sphere->camera;
    double stretch = sqrt(1 + y * y);
    Pose plane = {
        {0, 0, 0}, {1, 0, 0}, {0, 1 / stretch, -y / stretch}, {0, y / stretch, 1 / stretch}};
    Vec3 centre = frame_direction_in(&plane, sphere->pose.position);
    Vec3 light = frame_direction_in(&plane, sphere->light);
    double radius = sqrt(sphere->radius * sphere->radius - centre.y * centre.y);
    double along = light.x * light.x + light.z * light.z;
    int count = 0;
    for (int i = 0; i < 2 * SHADES; i++) {
        /* Darkest to brightest on one side of the light, then back again on the other. */
        double daylight = (double)(i < SHADES ? i : 2 * SHADES - 1 - i) / SHADES;
        double cosine = DUSK + (1 - DUSK) * daylight * daylight;
        double towards = (cosine * sphere->radius + centre.y * light.y) / radius;
        if (!(along > towards * towards))
            continue;
        double aside = sqrt(along - towards * towards) * (i < SHADES ? -1 : 1);
        double out_x = (towards * light.x - aside * light.z) / along;
        double out_z = (towards * light.z + aside * light.x) / along;
        double x = centre.x + radius * out_x, z = centre.z + radius * out_z;
        double pixel = camera->centre.x + camera->focal * stretch * x / z;
        if (!(z > 0 && out_x * x + out_z * z < 0 && pixel > span.left && pixel < span.right))
            continue;
        int place = count++;
        for (; place > 0 && edges[place - 1] > pixel; place--)
            edges[place] = edges[place - 1];
        edges[place] = pixel;
    }
    return count;
}

static int shade_at(const Sphere *sphere, double pixel, double y)
{
    Vec3 centre = sphere->pose.position;
    Vec3 ray = {(pixel - sphere->camera.centre.x) / sphere->camera.focal, y, 1};
    double a = vec_dot(ray, ray), b = vec_dot(ray, centre);
    double discriminant = b * b - a * (vec_dot(centre, centre) - sphere->radius * sphere->radius);
    Vec3 hit = vec_scale(ray, (b - sqrt(discriminant > 0 ? discriminant : 0)) / a);
    Vec3 normal = vec_scale(vec_sub(hit, centre), 1 / sphere->radius);
    return (int)ceil(SHADES * sphere_daylight(sphere, normal));
}

typedef struct {
    Sphere sphere;
    Vec3 axis;
    double cosine; /* of its angle */
    Colour shades[SHADES + 1];
} GroundShape;

/* Neighbouring shades are so alike that a few rows can share their edges. */
static void paint_ground(const Raster *raster, const void *queued)
{
    const GroundShape *shape = queued;
    const Sphere *sphere = &shape->sphere;
    int rows_alike = sphere->camera.canvas.pen < 2 ? STRIP_ROWS / 8 : STRIP_ROWS / 4;
    double shared[2 * SHADES + 2], edges[2 * SHADES + 2];
    Colour colours[2 * SHADES + 1];
    int count = 0; /* of the stretches between the edges */
    for (int row = raster->top; row < raster->bottom; row++) {
        double y = row_slope(&sphere->camera, row);
        Span span = cone_span(&sphere->camera, shape->axis, shape->cosine, y);
        if (!(span.left < span.right))
            continue;
        span = (Span){clamp(span.left, 0, raster->width), clamp(span.right, 0, raster->width)};
        if (count == 0 || (row - raster->top) % rows_alike == 0) {
            count = find_shade_edges(sphere, y, span, shared + 1) + 1;
            shared[0] = span.left;
            shared[count] = span.right;
            for (int i = 0; i < count; i++)
                colours[i] = shape->shades[shade_at(sphere, (shared[i] + shared[i + 1]) / 2, y)];
        }
        edges[0] = span.left;
        for (int i = 1; i < count; i++)
            edges[i] = shared[i] < span.right ? shared[i] : span.right;
        edges[count] = span.right;
        raster_runs(raster, row, edges, colours, count);
    }
}

void sphere_draw_ground(const Sphere *sphere, Colour night, Colour noon)
{
    const Canvas *canvas = &sphere->camera.canvas;
    if (canvas->height == 0)
        return;
    GroundShape *shape = canvas_queue(canvas, 0, canvas->height, paint_ground, sizeof *shape);
    *shape = (GroundShape){.sphere = *sphere,
                           .axis = vec_normalize(sphere->pose.position),
                           .cosine = cos(sphere_angle(sphere))};
    for (int i = 0; i <= SHADES; i++)
        shape->shades[i] = colour_mix(night, noon, pow((double)i / SHADES, 1.6));
}

void sphere_draw_surface(const Sphere *sphere, const Surface *surface, Colour colour,
                         double at_night)
{
    const double detail_pens = 26, full_line_pens = 170; /* by the sphere's radius on the canvas */
    const double faintest = 0.06;
    double size = sphere_pens(sphere), pens = clamp(size / full_line_pens, 0.6, 1);
    Vec3 eye = vec_scale(frame_point_in(&sphere->pose, (Vec3){0, 0, 0}), 1 / sphere->radius);
    double horizon = sqrt(vec_dot(eye, eye) - 1);
    for (const SurfaceLine *line = surface->lines; line < surface->lines + surface->line_count;
         line++) {
        double rise = vec_dot(line->from, eye) - 1; /* positive on this side of the horizon */
        double detail = clamp(line->strength * size / detail_pens - 0.5, 0, 1);
        if (!(rise > 0 && vec_dot(line->to, eye) > 1 && detail > 0))
            continue;
        Vec3 normal = frame_direction_out(&sphere->pose, line->from);
        /* Lines crowd together towards the limb, so they fade there. */
        double opacity = line->strength * detail * clamp(0.15 + 4 * rise / horizon, 0, 1) *
                         (at_night + (1 - at_night) * sphere_daylight(sphere, normal));
        if (opacity > faintest)
            camera_stroke(&sphere->camera, vec_along(sphere->pose.position, normal, sphere->radius),
                          frame_point_out(&sphere->pose, vec_scale(line->to, sphere->radius)), pens,
                          colour_fade(colour, opacity));
    }
}

void sphere_draw_limb(const Sphere *sphere, double pens, Colour colour, double at_night)
{
    Pose axes = sphere_sight_axes(sphere);
    double angle = sphere_angle(sphere);
    double horizon = vec_length(sphere->pose.position) * cos(angle);
    int sides = (int)clamp(7 * sqrt(sphere_pens(sphere)), 12, LIMB_SIDES_MAX);
    Vec3 from = vec_scale(sphere_ray(&axes, angle, 0), horizon);
    for (int corner = 1; corner <= sides; corner++) {
        Vec3 to = vec_scale(sphere_ray(&axes, angle, 2 * PI * corner / sides), horizon);
        /* Air carries the light a little way past dusk. */
        Vec3 normal =
            vec_along(vec_normalize(vec_sub(to, sphere->pose.position)), sphere->light, 0.5);
        camera_stroke(
            &sphere->camera, from, to, pens,
            colour_fade(colour, at_night + (1 - at_night) * sphere_daylight(sphere, normal)));
        from = to;
    }
}
