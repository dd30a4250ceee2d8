#include "server/world/course.h"

#include "common/base/util.h"
#include "common/rules/career/job.h"
#include "common/rules/flight/autopilot.h"
#include "server/world/job_scene.h"
#include "server/world/sites.h"
#include "server/world/star_system.h"

enum {
    SITE_ARRIVAL_RANGE = 4500,
    SITE_PROTECTION_TICKS = 4 * TICKS_PER_SECOND, /* so that nobody can camp there */
    LONG_TRIP = 125000,                           /* further than any site is from the station */
    WAYPOINT_RANGE = 90000,
    SLOT_RANGE = 2600,
    SLOT_SCATTER = 200,
};

static const double HEADING_COSINE = 0.85;

static bool job_ends_here(const Commander *commander)
{
    Objective objective = job_objective(&commander->work.job);
    return objective.site == SITE_STATION && objective_is_here(&objective, commander);
}

Site course_of_jump(const Bubble *bubble, const Object *ship)
{
    const Pilot *pilot = ship->pilot;
    if (pilot->course == SITE_NONE || (!bubble->rules.play.places && !job_held(&pilot->commander)))
        return SITE_NONE;
    Site here = sites_locate(bubble, ship);
    if (pilot->course != SITE_STATION && !pilot->systems.navigation.autopilot)
        return here == pilot->course ? SITE_NONE : pilot->course;

    Vec3 station = frame_point_in(&ship->mover.pose, object_position(bubble_station(bubble)));
    bool bound_there = here != SITE_NONE || job_ends_here(&pilot->commander) ||
                       vec_normalize(station).z > HEADING_COSINE;
    return bound_there && vec_length(station) > JUMP_STATION_CLEARANCE / 2.0 ? SITE_STATION
                                                                             : SITE_NONE;
}

static Vec3 draw_direction(Bubble *bubble)
{
    return frame_direction_out(&bubble->anchor, rng_direction(&bubble->rng));
}

static Pose pose_towards_station(Bubble *bubble, const Object *ship)
{
    const Pose *station = &bubble_station(bubble)->mover.pose;
    Vec3 away = vec_sub(object_position(ship), station->position);
    Vec3 at = vec_along(vec_along(station->position, station->nose, SLOT_RANGE),
                        draw_direction(bubble), SLOT_SCATTER);
    bool ambush_over = job_ends_here(&ship->pilot->commander) && !job_scene_playing(bubble, ship);
    if (vec_length(away) > LONG_TRIP && !ambush_over) {
        /* On the side away from the planet, whichever side they came from. */
        Vec3 side = vec_normalize(vec_along(vec_normalize(away), station->nose, -2));
        at = vec_along(station->position, side, WAYPOINT_RANGE);
    }
    return pose_facing(at, vec_sub(station->position, at), ship->mover.pose.roof);
}

static Pose pose_at_site(Bubble *bubble, const Object *ship, Site site)
{
    FOR_EACH_OBJECT (other, bubble)
        if (other != ship && other->pilot && pilots_allied(other->pilot, ship->pilot) &&
            sites_locate(bubble, other) == site)
            return star_system_alongside(other, ship->pilot);
    Vec3 inward = draw_direction(bubble);
    return pose_facing(vec_along(sites_position(bubble, site), inward, -SITE_ARRIVAL_RANGE), inward,
                       ship->mover.pose.roof);
}

void course_jump(Bubble *bubble, Object *ship, Site site)
{
    if (site == SITE_STATION) {
        ship->mover.pose = pose_towards_station(bubble, ship);
        /* A job's next ambush lies at the stop on the way. Two quick jumps would outrun a lull. */
        if (job_ends_here(&ship->pilot->commander))
            ship->pilot->systems.lull_beats = 0;
        return;
    }
    ShipSystems *systems = &ship->pilot->systems;
    ship->mover.pose = pose_at_site(bubble, ship, site);
    systems->protected_ticks = (int16_t)max_int(systems->protected_ticks, SITE_PROTECTION_TICKS);
    systems->lull_beats = BEATS_PER_SECOND;
    bubble_report(bubble, ship, (WorkNews){WORK_NEWS_ARRIVED, (uint8_t)site, 0});
}
