#include "server/world/traffic.h"

#include "common/base/util.h"
#include "server/world/corridor.h"
#include "server/world/grudge.h"
#include "server/world/hail.h"
#include "server/world/law.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"
#include "server/world/steering.h"
#include "server/world/tactics.h"

enum {
    DEPARTURE_IN_256 = 3,
    BUSY_DEPARTURE_IN_256 = 64,
    VIPER_IN_256 = 16,
    VIPERS_EACH = 4,    /* after any one pilot */
    VIPERS_IN_ALL = 24, /* however many pilots the station is angry with */
    CONTROLLED_RANGE = 4000,
    APPROACH_OUT = 1500, /* where a docking ship joins the station's axis */
    LANDING_SPREAD = BODY_RADIUS * 3 / 4,
    DOCKED_WITHIN = 300,
    APPROACH_SPEED_MIN = 4,
    APPROACH_RANGE_PER_SPEED = 200, /* which keeps its turning circle well inside the range */
};

static const double ON_AXIS_WITHIN = 35.0 / 36; /* cosine, as seen from the station */

static bool transporter_about(const Bubble *bubble)
{
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->type == TYPE_TRANSPORTER)
            return true;
    return false;
}

void traffic_try_departure(Bubble *bubble)
{
    const Object *blocker = corridor_first_blocker(bubble);
    if (blocker)
        hail_from_station(bubble, blocker, RADIO_DOCK_OR_LEAVE);
    else
        spawn_launch(bubble, bubble_station(bubble),
                     rng_chance(&bubble->rng, 128) ? TYPE_SHUTTLE : TYPE_TRANSPORTER);
}

static void send_viper(Bubble *bubble, const Object *station, const Object *culprit)
{
    int launched = 0, chasing = 0;
    FOR_EACH_OBJECT (ship, bubble) {
        if (ship->type != TYPE_VIPER)
            continue;
        launched += ref_equal(ship->parent, station->self);
        chasing += grudge_held(ship, culprit);
    }
    bool spare = launched < VIPERS_IN_ALL && chasing < VIPERS_EACH;
    Object *viper = spare ? spawn_launch(bubble, station, TYPE_VIPER) : NULL;
    if (viper) {
        grudge_take(viper, culprit);
        hail_maybe(bubble, viper, culprit, RADIO_POLICE);
    }
}

void traffic_run(Bubble *bubble)
{
    const Object *station = bubble_station(bubble);
    if (!station || !tick_on_beat(bubble->tick, TACTICS_TURN_BEATS, 0))
        return;
    bool watched = false;
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->pilot)
            continue;
        if (!law_station_hostile(bubble, ship->pilot))
            watched |= in_safe_zone(bubble, ship);
        else if (rng_chance(&bubble->rng, VIPER_IN_256))
            send_viper(bubble, station, ship);
    }
    int chance = bubble->rules.busy_stations ? BUSY_DEPARTURE_IN_256 : DEPARTURE_IN_256;
    if (watched && rng_chance(&bubble->rng, chance) && !transporter_about(bubble))
        traffic_try_departure(bubble);
}

/* Both are in the station's frame. From behind, the way leads round the station's side. */
static Vec3 next_waypoint(Vec3 place)
{
    if (vec_normalize(place).z >= ON_AXIS_WITHIN)
        return (Vec3){0};
    Vec3 aside = place.z > 0 ? (Vec3){0} : vec_normalize((Vec3){place.x, place.y, 0});
    return vec_scale((Vec3){aside.x, aside.y, 1}, APPROACH_OUT);
}

static void fly_to_dock(Bubble *bubble, Object *ship)
{
    const Pose *station = &bubble_station(bubble)->mover.pose;
    Vec3 place = frame_point_in(station, object_position(ship));
    if (vec_length(place) < DOCKED_WITHIN) {
        bubble_remove(bubble, ship);
        return;
    }
    Vec3 way = frame_direction_out(station, vec_sub(next_waypoint(place), place));
    steering_aim(bubble, ship, way, STEERING_BURST_BEATS);
    int wanted = max_int(APPROACH_SPEED_MIN, (int)(vec_length(place) / APPROACH_RANGE_PER_SPEED));
    steering_accelerate(ship,
                        clamp_int(wanted - ship->mover.motion.speed / LISTED_SPEED_STEPS, -3, 3));
}

/* Each ship has its own landing site, which takes it off the line that pilots launch along. */
static void fly_to_land(Bubble *bubble, Object *ship, const Object *planet)
{
    if (object_near(ship, planet, BODY_RADIUS)) {
        bubble_remove(bubble, ship);
        return;
    }
    double bearing = ship->self.serial;
    Vec3 out = frame_direction_out(&bubble->anchor, (Vec3){cos(bearing), sin(bearing), 0});
    Vec3 site = vec_along(object_position(planet), out, LANDING_SPREAD);
    steering_towards(bubble, ship, vec_sub(site, object_position(ship)));
}

void traffic_fly(Bubble *bubble, Object *ship)
{
    const Object *planet = bubble_find(bubble, bubble->place.planet);
    if (!planet || ship->pilot)
        return;
    if (ship->brain.roles & ROLE_DOCKING)
        fly_to_dock(bubble, ship);
    else
        fly_to_land(bubble, ship, planet);
}

bool traffic_gives_way(const Bubble *bubble, const Object *object, const Object *ship)
{
    const Object *station = bubble_station(bubble);
    bool controlled =
        (object->brain.roles & ROLE_DOCKING) || ref_equal(object->parent, bubble->place.station);
    return !bubble->rules.hard.traffic_collides && controlled && station &&
           object_near(object, station, CONTROLLED_RANGE) && !grudge_held(object, ship);
}
