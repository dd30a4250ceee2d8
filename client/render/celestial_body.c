/* Planets and suns. The rays from the eye to a sphere form a cone, and each row of pixels crosses
 * that cone in one span. This is exact at any distance, even if the sphere's centre is behind the
 * eye. Shading is drawn as concentric cones of different colours. */
#include "client/render/render_view.h"
#include "common/base/rng.h"
#include "common/base/util.h"

enum { BANDS_MAX = 56, CIRCLE_SIDES = 160 };

#define PLANET_TURN_RATE 0.03 /* radians a second */
#define TRUE_SHAPE_FROM 0.7   /* radius over depth, above which true perspective is used */
#define CONE_WIDEST 1.56      /* radians from axis to edge: just short of flat */

/* Concentric cones, widest first. Each one colours the ring between itself and the next. */
typedef struct {
    Vec3 axis;
    double cosines[BANDS_MAX];
    Colour colours[BANDS_MAX];
    int count;
} ConeBands;

typedef struct {
    double left, right; /* in pixels; empty unless left < right */
} Span;

static double angular_radius(Vec3 centre)
{
    return fmin(asin(fmin(BODY_RADIUS / vec_length(centre), 1)), CONE_WIDEST);
}

/* Perspective stretches a sphere near the edge of a wide window into an oval. To avoid that, a
 * distant sphere is moved onto the camera's axis, with the same side showing, and the camera's
 * centre is shifted so that it is still drawn in the right place. */
static void keep_round(Camera *camera, Pose *body)
{
    Vec3 at = body->position;
    if (at.z <= 0)
        return;
    double share = clamp((TRUE_SHAPE_FROM - BODY_RADIUS / at.z) / (TRUE_SHAPE_FROM / 2), 0, 1);
    Vec3 moved = {at.x * (1 - share), at.y * (1 - share), at.z};
    double bearing = atan2(at.y, at.x);
    Vec3 hinge = {-sin(bearing), cos(bearing), 0};
    Pose before = pose_facing(at, at, hinge);
    Pose after = pose_facing(moved, moved, hinge);
    Pose relative = frame_pose_in(&before, body);
    *body = frame_pose_out(&after, &relative);
    camera->centre.x += share * camera->focal * at.x / at.z;
    camera->centre.y -= share * camera->focal * at.y / at.z;
}

static void add_band(ConeBands *bands, double angle, Colour colour)
{
    bands->cosines[bands->count] = cos(fmin(angle, CONE_WIDEST));
    bands->colours[bands->count++] = colour;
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

/* `fringe` moves every edge outwards by that many pixels. The row is drawn from left to right,
 * which is the fastest order for memory. */
static void draw_bands_row(const Camera *camera, const ConeBands *bands, int row, Span fringe)
{
    double y = (camera->centre.y - row - 0.5) / camera->focal;
    Span spans[BANDS_MAX];
    int count = 0;
    for (; count < bands->count; count++) {
        Span span = cone_span(camera, bands->axis, bands->cosines[count], y);
        if (!(span.left < span.right))
            break;
        spans[count] = (Span){span.left - fringe.left, span.right + fringe.right};
    }
    for (int band = 0; band < count; band++)
        canvas_span(&camera->canvas, row, spans[band].left,
                    band + 1 < count ? spans[band + 1].left : spans[band].right,
                    bands->colours[band]);
    for (int band = count - 2; band >= 0; band--)
        canvas_span(&camera->canvas, row, spans[band + 1].right, spans[band].right,
                    bands->colours[band]);
}

static void draw_sun(const RenderView *render_view, const Pose *pose)
{
    enum { CORONA_BANDS = 36, DISC_BANDS = BANDS_MAX - CORONA_BANDS };
    const Camera *camera = &render_view->camera;
    double angle = angular_radius(pose->position);
    double reach = fmin(0.8 * angle, 0.16);
    Colour core = render_view_ink(render_view, INK_SUN);
    Colour corona = render_view_ink(render_view, INK_CORONA);

    ConeBands bands = {.axis = vec_normalize(pose->position)};
    for (int i = 0; i < CORONA_BANDS; i++) {
        double inward = (i + 1.0) / CORONA_BANDS;
        add_band(&bands, angle + reach * (1 - (double)i / CORONA_BANDS),
                 colour_fade(corona, 0.06 * inward + 0.5 * pow(inward, 4)));
    }
    for (int i = 0; i < DISC_BANDS; i++) {
        double inward = (double)i / DISC_BANDS;
        add_band(&bands, angle * (1 - 0.6 * inward * inward),
                 colour_mix(corona, core, 0.4 + 0.6 * pow(inward, 0.8)));
    }

    /* The sun shimmers: each group of rows is widened by a random amount that changes every
     * beat. */
    double shimmer = fmin(0.045 * angle * camera->focal, 9 * camera->canvas.pen);
    int rows_alike = (int)lround(1.4 * camera->canvas.pen);
    Rng rng = {render_view_flicker(render_view)};
    Span fringe = {0, 0};
    for (int row = 0; row < camera->canvas.height; row++) {
        if (row % rows_alike == 0) {
            fringe.left = rng_real(&rng, 0, shimmer);
            fringe.right = rng_real(&rng, 0, shimmer);
        }
        draw_bands_row(camera, &bands, row, fringe);
    }
}

/* The direction to one vertex of a circle that lies `angle` from a pose's nose. */
static Vec3 circle_corner(const Pose *axes, double angle, int corner)
{
    double around = 2 * PI * corner / CIRCLE_SIDES;
    Vec3 local = {sin(angle) * cos(around), sin(angle) * sin(around), cos(angle)};
    return frame_direction_out(axes, local);
}

/* Draws the part of a circle on a planet's surface that is on this side of the horizon. */
static void draw_surface_circle(const Camera *camera, Vec3 centre, Vec3 axis, double angle,
                                Colour colour)
{
    Pose axes = pose_facing(centre, axis, (Vec3){axis.y, axis.z, -axis.x});
    Vec3 from = {0, 0, 0};
    double from_rise = 0;
    for (int corner = 0; corner <= CIRCLE_SIDES; corner++) {
        Vec3 outward = circle_corner(&axes, angle, corner);
        Vec3 to = vec_along(centre, outward, BODY_RADIUS);
        double to_rise = -vec_dot(outward, to); /* positive if the eye is above the horizon there */
        if (corner > 0 && (from_rise > 0 || to_rise > 0)) {
            Vec3 horizon = vec_lerp(from, to, from_rise / (from_rise - to_rise));
            camera_line(camera, from_rise > 0 ? from : horizon, to_rise > 0 ? to : horizon, colour);
        }
        from = to;
        from_rise = to_rise;
    }
}

static void draw_markings(const RenderView *render_view, ObjectType type, const Pose *pose,
                          Colour colour)
{
    typedef struct {
        Vec3 axis;
        double angle;
    } Circle;
    /* One crater on each side, so that there is nearly always one to see. */
    static const Circle craters[] = {{{0, 0.3, -1}, 0.46}, {{0, -0.3, 1}, 0.46}};
    static const Circle meridians[] = {{{1, 0, 0.5}, PI / 2}, {{0.2, 1, -0.4}, PI / 2}};

    const Circle *circles = type == TYPE_PLANET_CRATER ? craters : meridians;
    double turned = PLANET_TURN_RATE * render_view->view_state->time_s;
    for (int i = 0; i < COUNT_OF(craters); i++) {
        Vec3 at = circles[i].axis;
        Vec3 axis = {at.x * cos(turned) + at.z * sin(turned), at.y,
                     at.z * cos(turned) - at.x * sin(turned)};
        draw_surface_circle(&render_view->camera, pose->position, frame_direction_out(pose, axis),
                            circles[i].angle, colour);
    }
}

static void draw_planet(const RenderView *render_view, ObjectType type, const Pose *pose)
{
    enum { AIR_BANDS = 12, GROUND_BANDS = 28 };
    const Camera *camera = &render_view->camera;
    double angle = angular_radius(pose->position);
    double air = fmin(0.05 * angle, 0.025);
    Colour ink = render_view_ink(render_view, INK_PLANET);
    Colour haze = colour_mix(render_view_ink(render_view, INK_FAINT), ink, 0.15);

    ConeBands bands = {.axis = vec_normalize(pose->position)};
    for (int i = 0; i < AIR_BANDS; i++)
        add_band(&bands, angle + air * (1 - (double)i / AIR_BANDS),
                 colour_fade(haze, 0.8 * pow((i + 1.0) / AIR_BANDS, 2)));
    for (int i = 0; i < GROUND_BANDS; i++) {
        double inward = (double)i / GROUND_BANDS;
        add_band(&bands, angle * (1 - 0.55 * inward * inward),
                 colour_mix(COLOUR_BLACK, haze, 0.5 - 0.42 * inward));
    }
    for (int row = 0; row < camera->canvas.height; row++)
        draw_bands_row(camera, &bands, row, (Span){0, 0});

    draw_markings(render_view, type, pose, colour_mix(COLOUR_BLACK, ink, 0.7));
    Pose axes = pose_facing(pose->position, bands.axis, pose->roof);
    for (int corner = 0; corner < CIRCLE_SIDES; corner++)
        camera_line(camera, vec_scale(circle_corner(&axes, angle, corner), BODY_RADIUS),
                    vec_scale(circle_corner(&axes, angle, corner + 1), BODY_RADIUS), ink);
}

void celestial_body_draw(const RenderView *render_view, ObjectType type, const Pose *pose)
{
    if (!camera_sees(&render_view->camera, pose->position, 2 * BODY_RADIUS)) /* with its glow */
        return;
    RenderView moved = *render_view;
    Pose body = *pose;
    keep_round(&moved.camera, &body);
    if (type == TYPE_SUN)
        draw_sun(&moved, &body);
    else
        draw_planet(&moved, type, &body);
}
