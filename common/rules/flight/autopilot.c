#include "common/rules/flight/autopilot.h"

#include "common/base/sphere.h"
#include "common/base/util.h"
#include "common/rules/flight/approach.h"
#include "common/rules/flight/object_type.h"

/* Distances from the station's centre, except BODY_MARGIN, which is from a planet's or sun's. The
 * gate is the point on the slot's axis where the final approach starts. */
enum {
    GATE = 1200,
    FUNNEL_MOUTH = 800,   /* further out than this, a ship on the axis has room to turn about */
    LAST_STRETCH = 750,   /* the wings follow the slot from here in */
    LINED_UP_MISS = 55,   /* how wide of the centre the nose may point */
    STATION_MARGIN = 600, /* how wide the station is passed */
    BODY_MARGIN = JUMP_BODY_CLEARANCE + 6000,
    JUMP_BEYOND = JUMP_STATION_CLEARANCE + 3000,
};

enum { GATE_SPEED = 4, SLOT_SPEED = 14 }; /* units per beat */

static const double FUNNEL_SLOPE = 0.3, FUNNEL_GIVE = 0.07; /* of the cone about the axis */
static const double INBOUND_COSINE = 0.7;                   /* of the angle to the axis */
static const double SETTLE_BEATS = 4; /* a turn aims to take this long over what is left */
static const double ON_COURSE_RAD = 0.03;
static const double LINED_UP_COSINE = 0.92;

typedef struct {
    Vec3 towards;
    double room;      /* how far the ship may stray before its turn is done */
    double top_speed; /* units per beat */
    bool following_slot;
} Course;

static double angle_off_nose(Vec3 direction)
{
    return atan2(hypot(direction.x, direction.y), direction.z);
}

/* Bends a course that runs through a sphere so that it grazes it, or leads out of it. */
static void go_round(Course *course, Vec3 centre, double radius, double surface)
{
    double distance = vec_length(centre);
    course->room = fmin(course->room, distance - surface);
    Pose heading = pose_facing((Vec3){0}, course->towards, (Vec3){0, 1, 0});
    if (sphere_entry_distance(frame_point_in(&heading, centre), radius) >=
        vec_length(course->towards))
        return;

    Pose inward = pose_facing((Vec3){0}, centre, course->towards);
    double angle = distance > radius ? asin(radius / distance) : PI * (1 - distance / radius / 2);
    course->towards = frame_direction_out(&inward, (Vec3){0, sin(angle), cos(angle)});
    course->towards = vec_scale(course->towards, distance);
}

/* The speed from which the ship can slow to `final` within `distance`, with half of it to spare. */
static double braking_speed(double distance, double final)
{
    return sqrt(fmax(distance, 0) + final * final);
}

static Course course_to_gate(const AutopilotView *view)
{
    const Pose *station = &view->station;
    Vec3 gate = vec_along(station->position, station->nose, GATE);
    double distance = vec_length(gate);
    Course course = {gate, distance, braking_speed(distance - FUNNEL_SLOPE * GATE, GATE_SPEED),
                     false};
    go_round(&course, station->position, STATION_MARGIN, STATION_CONTACT_RADIUS);
    go_round(&course, view->planet, BODY_MARGIN, BODY_RADIUS + STATION_MARGIN);
    go_round(&course, view->sun, BODY_MARGIN, BODY_RADIUS);
    return course;
}

/* Flying straight on would pass every check but the roll, with something to spare. */
static bool lined_up(const Pose *station)
{
    return -station->nose.z > LINED_UP_COSINE &&
           sphere_entry_distance(station->position, LINED_UP_MISS) < INFINITY;
}

static Course course_down_axis(const AutopilotView *view, double along)
{
    /* Aiming at a point short of the station steers the ship on to the axis. On the last stretch
     * that point becomes the station's centre. */
    const Pose *station = &view->station;
    Course course = {
        vec_along(station->position, station->nose, fmax(along - LAST_STRETCH, 0) * 0.75),
        along / 2, braking_speed(along - LAST_STRETCH, SLOT_SPEED), false};
    go_round(&course, view->planet, BODY_MARGIN, BODY_RADIUS + STATION_MARGIN);
    if (along > LAST_STRETCH)
        return course;

    /* Leave time to catch up with the slot. */
    double gain = view->handling.max_roll * TURN_RATE_UNIT_RAD - view->spin_rad;
    double beats = 2 * fabs(approach_roll_error(station)) / fmax(gain, TURN_RATE_UNIT_RAD);
    course.top_speed = fmin(course.top_speed, (along - STATION_CONTACT_RADIUS) / (beats + 1) + 1);
    course.following_slot = lined_up(station);
    return course;
}

static Course choose_course(const AutopilotView *view)
{
    Vec3 place = approach_ship_place(&view->station);
    /* The funnel is the cone around the slot's axis. It widens as the ship turns inward, so that a
     * ship on its edge does not switch back and forth between the two courses. */
    double inward = -view->station.nose.z, slope = FUNNEL_SLOPE + FUNNEL_GIVE * inward;
    bool in_funnel = hypot(place.x, place.y) < slope * place.z &&
                     (inward > INBOUND_COSINE || place.z > FUNNEL_MOUTH);
    return place.z < JUMP_BEYOND && (in_funnel || lined_up(&view->station))
               ? course_down_axis(view, place.z)
               : course_to_gate(view);
}

/* The stick for a turn of `rate` radians a beat. */
static int8_t axis_for(double rate, int greatest)
{
    return (int8_t)lround(AXIS_MAX * clamp(rate / (greatest * TURN_RATE_UNIT_RAD), -1, 1));
}

typedef struct {
    double roll, pitch; /* radians a beat */
} Turn;

/* Rolls until `mark` is straight above or below the nose, whichever is nearer, and then pitches
 * towards it. The roll fades out as the mark nears the nose, where its bearing is unstable.
 * Pitching before the roll is done would make the nose circle the mark. */
static Turn turn_towards(Vec3 mark)
{
    double bearing = atan2(mark.y < 0 ? -mark.x : mark.x, fabs(mark.y));
    double off = angle_off_nose(mark),
           urgency = off < ON_COURSE_RAD / 3 ? 0 : fmin(off / ON_COURSE_RAD, 1);
    double pitch = copysign(off, -mark.y) * pow(cos(bearing), 4);
    return (Turn){bearing * urgency / SETTLE_BEATS, pitch / SETTLE_BEATS};
}

static Turn turn_with_slot(const Pose *station, double spin_rad)
{
    return (Turn){spin_rad + approach_roll_error(station) / SETTLE_BEATS,
                  -atan2(station->position.y, station->position.z) / SETTLE_BEATS};
}

static uint16_t throttle(const AutopilotView *view, const Course *course)
{
    /* A turn through an angle takes angle / pitch rate beats, and must not use up the room. */
    const double share_of_room = 0.25;
    double turn_beats =
        angle_off_nose(course->towards) / (view->handling.max_pitch * TURN_RATE_UNIT_RAD);
    double wanted = fmin(course->top_speed, share_of_room * course->room / (turn_beats + 1));
    double speed = (double)view->motion.speed / SPEED_STEPS;
    return speed > wanted ? HELD_SLOWER : speed + 1 < wanted ? HELD_FASTER : 0;
}

Input autopilot_steer(const AutopilotView *view)
{
    Course course = choose_course(view);
    Turn turn = course.following_slot ? turn_with_slot(&view->station, view->spin_rad)
                                      : turn_towards(course.towards);
    bool jump = vec_length(view->station.position) > JUMP_BEYOND &&
                angle_off_nose(course.towards) < ON_COURSE_RAD;
    return (Input){.held = HELD_STICK | throttle(view, &course),
                   .pressed = jump ? PRESS_JUMP : 0,
                   .roll_axis = axis_for(turn.roll, view->handling.max_roll),
                   .pitch_axis = axis_for(turn.pitch, view->handling.max_pitch)};
}
