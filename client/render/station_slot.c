/* A station's slot: a lit tunnel that is seen through the mouth, and beacons on the hull around it.
 *
 * Each point of the tunnel is slid along its ray to the eye until it lies in the mouth's plane.
 * There, hiding what the hull covers is only clipping to a rectangle. */
#include "client/render/render_view.h"
#include "common/base/util.h"

enum { FRAMES = 6 };

#define FRAME_SPACING 26.0 /* units */
#define CHASE_HERTZ 0.8    /* how often the lights run inwards */

typedef struct {
    const Camera *camera;
    const Pose *pose;
    Vec3 corner; /* the mouth's, at the top right, in the model's frame */
    Vec3 eye;
} Mouth;

static const Point CORNERS[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* The slot is a station's only marking. */
static Vec3 mouth_corner(const Model *model)
{
    Vec3 corner = {0, 0, 0};
    for (const ModelLine *line = model->lines; line < model->lines + model->line_count; line++) {
        Vec3 at = model->vertices[line->from];
        if (line->kind == LINE_MARKING)
            corner = (Vec3){fmax(corner.x, fabs(at.x)), fmax(corner.y, fabs(at.y)), at.z};
    }
    return corner;
}

/* Where a point of the tunnel shows in the mouth's plane. Both are measured so that the walls are
 * at -1 and 1. */
static Point seen_at(const Mouth *mouth, Point across, int frame)
{
    double ahead = mouth->eye.z - mouth->corner.z;
    double share = ahead / (ahead + frame * FRAME_SPACING);
    Point eye = {mouth->eye.x / mouth->corner.x, mouth->eye.y / mouth->corner.y};
    return (Point){eye.x + (across.x - eye.x) * share, eye.y + (across.y - eye.y) * share};
}

static Vec3 on_hull(const Mouth *mouth, Point at)
{
    return frame_point_out(mouth->pose,
                           (Vec3){at.x * mouth->corner.x, at.y * mouth->corner.y, mouth->corner.z});
}

static Point clipped(Point at)
{
    return (Point){clamp(at.x, -1, 1), clamp(at.y, -1, 1)};
}

static void draw_clipped_line(const Mouth *mouth, Point from, Point to, Colour colour)
{
    const double starts[] = {from.x, from.y}, runs[] = {to.x - from.x, to.y - from.y};
    double enter = 0, leave = 1;
    for (int axis = 0; axis < COUNT_OF(starts); axis++) {
        if (runs[axis] == 0 && fabs(starts[axis]) > 1)
            return;
        if (runs[axis] == 0)
            continue;
        double low = (-1 - starts[axis]) / runs[axis], high = (1 - starts[axis]) / runs[axis];
        enter = fmax(enter, fmin(low, high));
        leave = fmin(leave, fmax(low, high));
    }
    Vec3 a = on_hull(mouth, from), b = on_hull(mouth, to);
    if (enter < leave)
        camera_line(mouth->camera, vec_lerp(a, b, enter), vec_lerp(a, b, leave), colour);
}

static void draw_lamp(const Mouth *mouth, Point at, double units, Colour colour)
{
    Vec3 point = on_hull(mouth, at);
    Point pixel;
    if (!camera_project(mouth->camera, point, &pixel))
        return;
    double pen = mouth->camera->canvas.pen;
    double radius = clamp(units * mouth->camera->focal / point.z, 0.7 * pen, 5 * pen);
    canvas_disc(&mouth->camera->canvas, pixel, 2.4 * radius, colour_fade(colour, 0.2));
    canvas_disc(&mouth->camera->canvas, pixel, radius, colour);
}

/* How brightly a lamp shines as the chase passes it. Step 0 is the mouth. */
static double chase(const RenderView *render_view, int step)
{
    double lag_s = step / (2.0 * FRAMES * CHASE_HERTZ);
    double pulse = style_pulse(&render_view->renderer->style,
                               render_view->view_state->time_s - lag_s, CHASE_HERTZ);
    return 0.3 + 0.7 * pulse * pulse * pulse;
}

static void draw_tunnel(const RenderView *render_view, const Mouth *mouth, bool detailed)
{
    Colour glow = render_view_ink(render_view, INK_EXHAUST);
    for (int frame = 0; frame <= FRAMES; frame++) {
        Vec3 outline[COUNT_OF(CORNERS)];
        for (int i = 0; i < COUNT_OF(CORNERS); i++)
            outline[i] = on_hull(mouth, clipped(seen_at(mouth, CORNERS[i], frame)));
        camera_fill(mouth->camera, outline, COUNT_OF(outline),
                    colour_mix(COLOUR_BLACK, glow, 0.06 + 0.2 * pow((double)frame / FRAMES, 2)));
    }
    for (int frame = FRAMES; frame > 0 && detailed; frame--)
        for (int i = 0; i < COUNT_OF(CORNERS); i++) {
            Point corner = seen_at(mouth, CORNERS[i], frame);
            draw_clipped_line(mouth, corner, seen_at(mouth, CORNERS[(i + 1) % 4], frame),
                              colour_fade(glow, 0.8 * chase(render_view, frame)));
            draw_clipped_line(mouth, corner, seen_at(mouth, CORNERS[i], frame - 1),
                              colour_fade(glow, 0.6));
        }
}

/* Rows of lamps lead in from both sides, and a beacon stands at each corner. */
static void draw_beacons(const RenderView *render_view, const Mouth *mouth)
{
    enum { ROW_LAMPS = 4 };
    const double spacing = 17, clearance = 6; /* units */
    Colour amber = render_view_ink(render_view, INK_ACCENT);
    for (int side = -1; side <= 1; side += 2)
        for (int lamp = 1; lamp <= ROW_LAMPS; lamp++)
            draw_lamp(mouth, (Point){0, side * (1 + lamp * spacing / mouth->corner.y)}, 1.3,
                      colour_fade(amber, chase(render_view, -lamp)));
    for (int i = 0; i < COUNT_OF(CORNERS); i++)
        draw_lamp(mouth,
                  (Point){CORNERS[i].x * (1 + clearance / mouth->corner.x),
                          CORNERS[i].y * (1 + clearance / mouth->corner.y)},
                  1.3, render_view_ink(render_view, INK_STATION));
}

void station_slot_draw(const RenderView *render_view, const Model *model, const Pose *pose)
{
    const double detailed_from_pens = 7; /* by half the mouth's width on the canvas */
    const Camera *camera = &render_view->camera;
    Mouth mouth = {camera, pose, mouth_corner(model), frame_point_in(pose, (Vec3){0, 0, 0})};
    if (!(mouth.eye.z > mouth.corner.z && mouth.corner.x > 0))
        return;
    double pens = camera->focal * mouth.corner.x / vec_length(mouth.eye) / camera->canvas.pen;
    draw_tunnel(render_view, &mouth, pens > detailed_from_pens);
    draw_beacons(render_view, &mouth);
}
