#include "server/modes/match/arena.h"

#include "common/rules/flight/approach.h"
#include "server/world/damage.h"
#include "server/world/docking.h"
#include "server/world/steering.h"

enum { EDGE_DRAIN_PER_BEAT = 3, EDGE_WARNING_PERIOD_BEATS = 16 };

static const double EDGE_WARNING_SHARE = 0.8; /* of the way from the middle to the edge */

static const Vec3 PLANET_SITE = {-52000, -24000, 96000};
static const Vec3 SUN_SITE = {210000, 90000, -130000};

static const double SPAWN_DISTANCE = 2600; /* for a handful of ships; a crowd gets more room */
static const double HANDFUL = 8;

/* Cabins are hot in the middle of the arena, and ships burn about 11,500 from it. */
static const Vec3 NEAR_SUN_SITE = {26000, -6000, 21000};
static const double SCENERY_RANGE = 5000;

static Object *add_scenery(Bubble *arena, ObjectType type, Vec3 site)
{
    Pose pose = POSE_ORIGIN;
    pose.position = site;
    return bubble_add(arena, type, &pose);
}

/* The rocks spin where they stand, and leave room in the middle for a duel to start. */
static void scatter_rocks(Bubble *arena)
{
    enum { ROCKS = 96, ROCK_ENERGY = 250, CLEARING = 900 };
    for (int i = 0; i < ROCKS; i++) {
        double range = rng_real(&arena->rng, CLEARING, SCENERY_RANGE);
        Vec3 site = vec_scale(rng_direction(&arena->rng), range);
        Object *rock = add_scenery(arena, TYPE_ASTEROID, site);
        rock->mover.pose = pose_facing(site, rng_direction(&arena->rng), (Vec3){0, 1, 0});
        rock->mover.motion.roll = steering_either_way(&arena->rng, TURN_FOREVER);
        rock->energy = rock->full_energy = ROCK_ENERGY;
    }
}

Bubble *arena_create(Game *game, int protection_seconds, bool needs_station, Scenery *scenery)
{
    const MatchSettings *settings = &game->settings->match;
    ArenaKind kind = settings->arena == ARENA_RANDOM
                         ? (ArenaKind)rng_below(&game->rng, ARENA_RANDOM)
                         : settings->arena;
    bool has_station = needs_station || kind == ARENA_STATION;
    BubbleRules rules = {.match = true,
                         .own_hulls = settings->own_hulls,
                         .cover = has_station || kind == ARENA_ASTEROIDS,
                         .long_fuses = true,
                         .protection_ticks = (int16_t)(protection_seconds * TICKS_PER_SECOND)};
    Bubble *arena = bubble_create(game_new_id(game), rules, rng_next(&game->rng), game->tick - 1);
    add_scenery(arena, rng_chance(&arena->rng, 128) ? TYPE_PLANET_CRATER : TYPE_PLANET_MERIDIANS,
                PLANET_SITE);
    *scenery = (Scenery){
        .kind = kind,
        .sun = add_scenery(arena, TYPE_SUN, kind == ARENA_SUN ? NEAR_SUN_SITE : SUN_SITE)->self};
    if (has_station) {
        Object *station = add_scenery(arena, TYPE_CORIOLIS, ARENA_STATION_SITE);
        station->mover.pose = pose_facing(ARENA_STATION_SITE, (Vec3){0, 0, -1}, (Vec3){0, 1, 0});
        station->mover.motion.roll = TURN_STATION;
        scenery->station = station->self;
    }
    if (kind == ARENA_ASTEROIDS)
        scatter_rocks(arena);
    return arena;
}

void arena_guard_station(Bubble *arena, const Scenery *scenery)
{
    const Object *station = bubble_find(arena, scenery->station);
    if (!station)
        return;
    FOR_EACH_OBJECT (ship, arena)
        if (ship->pilot && object_near(ship, station, STATION_CONTACT_RADIUS))
            docking_bounce(arena, ship, station, NOTICE_COLLISION);
}

/* The position of the ship nearest to the mean of all ships. The mean itself would be dragged away
 * from the fight by one pilot who has run off. */
static Vec3 centre_of_fight(const Bubble *arena, int *ship_count)
{
    Vec3 sum = {0};
    *ship_count = 0;
    FOR_EACH_OBJECT (ship, arena) {
        if (ship->pilot) {
            sum = vec_add(sum, object_position(ship));
            ++*ship_count;
        }
    }
    Vec3 middle = vec_scale(sum, 1 / fmax(*ship_count, 1));
    Vec3 centre = arena->anchor.position;
    double nearest = INFINITY;
    FOR_EACH_OBJECT (ship, arena) {
        /* Two ships are equally far from their mean. The margin stops rounding from choosing. */
        double distance = vec_distance(object_position(ship), middle);
        if (ship->pilot && distance < nearest - 1) {
            nearest = distance;
            centre = object_position(ship);
        }
    }
    return frame_point_in(&arena->anchor, centre);
}

Pose arena_point_facing(Bubble *arena, Vec3 centre, double distance)
{
    Vec3 inward = rng_direction(&arena->rng);
    distance *= rng_real(&arena->rng, 1, 1.5);
    return pose_facing(vec_along(centre, inward, -distance), inward, (Vec3){0, 1, 0});
}

Pose arena_spawn_point(Bubble *arena, ArenaKind kind)
{
    int ship_count = 0;
    Vec3 centre = centre_of_fight(arena, &ship_count);
    if (ship_count == 0)
        return POSE_ORIGIN;
    if (vec_within(centre, PLANET_SITE, 2 * BODY_RADIUS) ||
        vec_within(centre, SUN_SITE, 2 * BODY_RADIUS) ||
        (kind != ARENA_OPEN && vec_length(centre) > SCENERY_RANGE))
        centre = (Vec3){0};

    double distance = SPAWN_DISTANCE * sqrt(sqrt(fmax(ship_count / HANDFUL, 1)));
    return arena_point_facing(arena, centre, distance);
}

static void drain(Object *ship)
{
    ship->energy -= EDGE_DRAIN_PER_BEAT;
    if (ship->energy <= 0)
        damage_destroy(ship, (Blow){.cause = CAUSE_ARENA_EDGE});
}

void arena_guard_edge(Bubble *arena, double radius)
{
    if (!tick_starts_beat(arena->tick))
        return;
    bool warning = tick_on_beat(arena->tick, EDGE_WARNING_PERIOD_BEATS, 0);
    FOR_EACH_OBJECT (ship, arena) {
        if (!ship->pilot)
            continue;
        Vec3 inward = frame_point_in(&ship->mover.pose, arena->anchor.position);
        double distance = vec_length(inward);
        if (distance > radius)
            drain(ship);
        if (warning && distance > radius)
            bubble_notify(arena, ship, NOTICE_OUTSIDE_ARENA);
        else if (warning && distance > EDGE_WARNING_SHARE * radius && inward.z < 0)
            bubble_notify(arena, ship, NOTICE_ARENA_EDGE);
    }
}

void arena_disable_controls(Bubble *arena)
{
    FOR_EACH_OBJECT (object, arena) {
        if (object->type == TYPE_MISSILE)
            damage_destroy(object, (Blow){.cause = CAUSE_SELF_DESTRUCT});
        if (!object->pilot)
            continue;
        /* HELM_UNPILOTED tells the client to stop predicting from its keys. */
        object->mover = (Mover){.pose = object->mover.pose,
                                .helm = HELM_UNPILOTED,
                                .input.view = object->mover.input.view,
                                .motion.speed = object->mover.motion.speed};
        object->brain.on = false;
        object->firing_ticks = object->ecm_ticks = 0;
        object->changed = arena->tick;
        object->pilot->systems.no_collision_ticks = INT16_MAX;
    }
}
