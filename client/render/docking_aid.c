#include "client/render/docking_aid.h"

#include "common/base/sphere.h"
#include "common/base/util.h"
#include "common/rules/flight/approach.h"

enum {
    LANE_RANGE = 9000, /* from the station; it fades in over the outer third */
    DIAL_RANGE = 2600,
    GATE_COUNT = 4,
    GATE_SPACING = 500,
    GATE_HALF_LENGTH = 110,
    GATE_HALF_WIDTH = 45,
    ARC_STEPS = 10,
};

static const double DIAL_RAD = 0.16, TEXT_RAD = 0.036, LEVEL_RAD = 0.25;

/* The station's pose in the ship's frame. NULL unless one is near and would let the ship dock. */
static const Pose *find_station(const ViewState *view_state)
{
    const Contact *station = view_state_first_of_kind(view_state, KIND_STATION);
    bool open = station && !(station->marks & MARK_HOSTILE) &&
                !view_state->sensors.docking_refused &&
                vec_length(station->pose.position) < LANE_RANGE;
    return open ? &station->pose : NULL;
}

static bool hidden_by_station(const Pose *station, Vec3 point)
{
    Pose looking = pose_facing((Vec3){0}, point, (Vec3){0, 1, 0});
    return sphere_entry_distance(frame_point_in(&looking, station->position),
                                 STATION_CONTACT_RADIUS) < vec_length(point);
}

/* `station` is in the eye's frame. Each gate is rotated like the slot, and fades as the ship passes
 * it. */
static void draw_lane(const RenderView *render_view, const Pose *station)
{
    static const Point corners[] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    double strength = fmin(3 * (1 - vec_length(station->position) / LANE_RANGE), 1);
    for (int gate = 1; gate <= GATE_COUNT; gate++) {
        double out = gate * GATE_SPACING;
        Vec3 centre = vec_along(station->position, station->nose, out);
        if (hidden_by_station(station, centre))
            continue;
        Colour colour = colour_fade(render_view_ink(render_view, INK_INFO),
                                    0.6 * strength * fmin(vec_length(centre) / GATE_SPACING, 1));
        Vec3 ends[COUNT_OF(corners)];
        for (int i = 0; i < COUNT_OF(corners); i++) {
            ends[i] = frame_point_out(station, (Vec3){corners[i].x * GATE_HALF_WIDTH,
                                                      corners[i].y * GATE_HALF_LENGTH, out});
            if (i > 0)
                camera_line(&render_view->camera, ends[i - 1], ends[i], colour);
        }
    }
}

/* A point on the dial. `angle` is clockwise from the right wing, and `radii` is a multiple of the
 * dial's radius. */
static Vec3 on_dial(double angle, double radii)
{
    Vec3 bearing = {cos(angle) * DIAL_RAD * radii, -sin(angle) * DIAL_RAD * radii, 1};
    return vec_scale(bearing, 2 * CAMERA_NEAR);
}

/* Draws two fixed arcs for the wings and two pointers for the slot. The pilot rolls to keep the
 * pointers on the arcs. */
static void draw_dial(const RenderView *render_view, double roll_error)
{
    const double limit = APPROACH_ROLL_LIMIT_RAD;
    Colour pointer =
        render_view_ink(render_view, fabs(roll_error) < limit ? INK_GOOD : INK_CAUTION);
    for (int wing = 0; wing < 2; wing++) {
        double middle = wing * PI, step = 2 * limit / ARC_STEPS;
        for (int i = 0; i < ARC_STEPS; i++)
            camera_line(&render_view->camera, on_dial(middle - limit + i * step, 1),
                        on_dial(middle - limit + (i + 1) * step, 1),
                        render_view_ink(render_view, INK_GOOD));
        double at = middle + roll_error;
        Vec3 corners[] = {on_dial(at, 1.02), on_dial(at - 0.04, 1.2), on_dial(at + 0.04, 1.2)};
        camera_fill(&render_view->camera, corners, COUNT_OF(corners), pointer);
    }
}

static bool steering_for(const ViewState *view_state, const Pose *station)
{
    const double ahead_cosine = 0.8;
    return vec_normalize(station->position).z > ahead_cosine && view_state->view == VIEW_FRONT &&
           !(view_state->cockpit.lamps & LAMP_AUTOPILOT);
}

static bool before_the_slot(const Pose *station)
{
    Vec3 place = approach_ship_place(station);
    return vec_length(place) < DIAL_RANGE && place.z > hypot(place.x, place.y);
}

static ApproachFault fault_on_course(const Pose *station)
{
    if (approach_run(station) < INFINITY)
        return approach_forecast(station);
    return approach_judge(station) == APPROACH_ASKEW ? APPROACH_ASKEW : APPROACH_OFF_CENTRE;
}

const char *docking_aid_advice(const ViewState *view_state)
{
    const Pose *station = find_station(view_state);
    if (!station || !steering_for(view_state, station))
        return "";
    if (!before_the_slot(station))
        return approach_ship_place(station).z < 0 ? "THE SLOT IS ON THE FAR SIDE" : "";
    ApproachFault fault = fault_on_course(station);
    if (fault == APPROACH_ASKEW)
        return "LINE UP WITH THE GATES";
    if (fault == APPROACH_OFF_CENTRE)
        return "CENTRE THE SLOT";

    /* A roll slows gradually, so advice based on the present error would make the pilot
     * overshoot. */
    const double lead_s = 0.5;
    double spin_rad = station_spin_rad(view_state_first_of_kind(view_state, KIND_STATION)->roll);
    double error = approach_roll_error_in(station, spin_rad, &view_state->motion,
                                          &view_state->handling, lead_s);
    if (fabs(error) > LEVEL_RAD)
        return error > 0 ? "ROLL RIGHT" : "ROLL LEFT";
    return fault == APPROACH_GOOD ? "ON COURSE" : "STEADY";
}

/* Where the advice goes: just under the dial. */
static Rect advice_area(const Camera *camera, const char *advice)
{
    int size = (int)(TEXT_RAD * camera->focal), width = text_width(size, advice);
    return (Rect){(int)camera->centre.x - width / 2,
                  (int)(camera->centre.y + 1.25 * DIAL_RAD * camera->focal), width, size};
}

void docking_aid_reserve(const RenderView *render_view, Occupancy *taken)
{
    const Camera *camera = &render_view->camera;
    const char *advice = docking_aid_advice(render_view->view_state);
    if (!*advice)
        return;
    occupancy_reserve(taken, advice_area(camera, advice));
    if (before_the_slot(find_station(render_view->view_state)))
        occupancy_reserve(taken, rect_around(camera->centre, 1.2 * DIAL_RAD * camera->focal));
}

void docking_aid_draw(const RenderView *render_view)
{
    const double leaving_cosine = 0.9;
    const Pose *station = find_station(render_view->view_state);
    if (!station || (station->position.z < 0 && station->nose.z > leaving_cosine))
        return;
    Pose seen = frame_pose_in(&render_view->eye, station);
    draw_lane(render_view, &seen);
    if (!steering_for(render_view->view_state, station))
        return;

    const Camera *camera = &render_view->camera;
    Ink ink = fault_on_course(station) == APPROACH_GOOD ? INK_GOOD : INK_CAUTION;
    if (before_the_slot(station))
        draw_dial(render_view, approach_roll_error(station));
    const char *advice = docking_aid_advice(render_view->view_state);
    Rect area = advice_area(camera, advice);
    canvas_fill(&camera->canvas, area, colour_fade(COLOUR_BLACK, 0.8));
    text_draw(&camera->canvas, render_view->renderer->font, area.x, area.y,
              (TextStyle){area.height, render_view_ink(render_view, ink), ALIGN_LEFT}, advice);
}
