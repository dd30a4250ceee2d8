#include "server/world/star_system.h"

#include "common/base/util.h"
#include "common/rules/galaxy/layout.h"

enum {
    SAFE_ZONE_RADIUS = 49152,
    LAUNCH_DISTANCE = 256,
    LAUNCH_SPEED = 12,
    LAUNCH_LANE_LENGTH = 4000, /* a wingmate who is no further out is launched beside */
    ARRIVAL_SPEED = 3,
    ARRIVAL_SCATTER = 40000, /* a ball about seven times the volume of a scanner's box */
    ARRIVAL_TRIES = 8,
    FORMATION_PLACES = 8,
    FORMATION_SPACING = 600,
    RESUME_BODY_CLEARANCE = 40000,
    RESUME_STATION_CLEARANCE = 1000,
};

static ObjectRef add_landmark(Bubble *bubble, ObjectType type, const Pose *pose, Motion motion)
{
    Pose stored = bubble_from_anchor(bubble, pose);
    Object *landmark = bubble_add(bubble, type, &stored);
    landmark->mover.motion = motion;
    return landmark->self;
}

void star_system_populate(Bubble *bubble, SystemId id)
{
    Place *place = &bubble->place;
    *place = (Place){.kind = PLACE_SYSTEM, .system = system_at(id)};
    SystemLayout layout = system_layout(&place->system);
    Pose planet = POSE_ORIGIN, sun = POSE_ORIGIN;
    planet.position = layout.planet;
    sun.position = layout.sun;
    place->planet =
        add_landmark(bubble, layout.planet_type, &planet, (Motion){0, TURN_FOREVER, TURN_FOREVER});
    place->sun = add_landmark(bubble, TYPE_SUN, &sun, (Motion){0});
    place->station =
        add_landmark(bubble, layout.station_type, &layout.station, (Motion){.roll = TURN_STATION});
}

void star_system_make_witchspace(Bubble *bubble, SystemId left)
{
    bubble->place = (Place){.kind = PLACE_WITCHSPACE, .system = system_at(left)};
}

/* `pose` is in the stored frame. */
static Object *enter(Bubble *bubble, Pilot *pilot, const Pose *pose, int speed)
{
    Pose anchored = bubble_to_anchor(bubble, pose);
    return bubble_launch(bubble, pilot, hull_spec(pilot->commander.hull)->type, &anchored, speed);
}

/* Moves a launch abreast of any wingmates who have only just left, so that no hull fills another's
 * window. They take the lanes to the right and the left in turn. */
static void take_free_lane(const Bubble *bubble, const Pilot *pilot, Pose *pose)
{
    int ahead = 0;
    double furthest = 0;
    FOR_EACH_OBJECT (ship, bubble) {
        Vec3 seen = frame_point_in(pose, object_position(ship));
        if (ship->pilot && pilots_allied(ship->pilot, pilot) && seen.z > -LAUNCH_DISTANCE &&
            vec_length(seen) < LAUNCH_LANE_LENGTH) {
            ahead++;
            furthest = fmax(furthest, seen.z);
        }
    }
    int lane = (ahead + 1) / 2 * (ahead % 2 ? 1 : -1);
    if (ahead > 0)
        pose->position = frame_point_out(pose, (Vec3){lane * FORMATION_SPACING, 0, furthest});
}

Object *star_system_launch(Bubble *bubble, Pilot *pilot)
{
    /* Wings along the slot, whose long side is the station's roof. */
    const Pose *station = &bubble_station(bubble)->mover.pose;
    Pose pose = pose_facing(vec_along(station->position, station->nose, LAUNCH_DISTANCE),
                            station->nose, station->side);
    take_free_lane(bubble, pilot, &pose);
    return enter(bubble, pilot, &pose, LAUNCH_SPEED);
}

Pose star_system_alongside(const Object *leader, const Pilot *pilot)
{
    /* An arrowhead: left and right in turn, each pair further out and further back. */
    int place = (int)(pilot->id % FORMATION_PLACES), rank = place / 2 + 1;
    double out = rank * FORMATION_SPACING;
    Pose pose = leader->mover.pose;
    pose.position = frame_point_out(&pose, (Vec3){place % 2 ? out : -out, 0, -out / 2});
    return pose;
}

static bool watched(const Bubble *bubble, Vec3 point)
{
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->pilot && vec_within(object_position(ship), point, SCANNER_RANGE))
            return true;
    return false;
}

static Vec3 scattered_point(Bubble *bubble)
{
    double distance = ARRIVAL_SCATTER * cbrt(rng_real(&bubble->rng, 0, 1));
    return frame_point_out(&bubble->anchor, vec_scale(rng_direction(&bubble->rng), distance));
}

Object *star_system_arrive(Bubble *bubble, Pilot *pilot, const Object *companion)
{
    if (companion) {
        Pose pose = star_system_alongside(companion, pilot);
        return enter(bubble, pilot, &pose, ARRIVAL_SPEED);
    }
    Vec3 point = scattered_point(bubble);
    for (int tries = 1; tries < ARRIVAL_TRIES && watched(bubble, point); tries++)
        point = scattered_point(bubble);

    /* Facing the station, so that the in-system drive is all that it takes to get there. */
    const Object *station = bubble_station(bubble);
    Vec3 ahead = station ? vec_sub(object_position(station), point) : bubble->anchor.nose;
    Pose pose = pose_facing(point, ahead, bubble->anchor.roof);
    return enter(bubble, pilot, &pose, ARRIVAL_SPEED);
}

/* If the ship is within `clearance` of the object, moves it straight out and turns it to face
 * away. */
static void stand_clear(Pose *pose, const Object *of, double clearance)
{
    if (!of || !vec_within(pose->position, object_position(of), clearance))
        return;
    Vec3 out = vec_normalize(vec_sub(pose->position, object_position(of)));
    *pose = pose_facing(vec_along(object_position(of), out, clearance), out, pose->roof);
}

Object *star_system_resume(Bubble *bubble, Pilot *pilot, const Pose *pose)
{
    Pose stored = bubble_from_anchor(bubble, pose);
    stand_clear(&stored, bubble_find(bubble, bubble->place.planet), RESUME_BODY_CLEARANCE);
    stand_clear(&stored, bubble_find(bubble, bubble->place.sun), RESUME_BODY_CLEARANCE);
    stand_clear(&stored, bubble_station(bubble), RESUME_STATION_CLEARANCE);
    return enter(bubble, pilot, &stored, ARRIVAL_SPEED);
}

bool in_safe_zone(const Bubble *bubble, const Object *object)
{
    const Object *station = bubble_station(bubble);
    return station && object_near(object, station, SAFE_ZONE_RADIUS);
}
