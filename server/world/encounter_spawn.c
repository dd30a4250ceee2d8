#include "server/world/encounter_spawn.h"

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "server/world/grudge.h"
#include "server/world/hail.h"
#include "server/world/pack.h"
#include "server/world/spawn.h"
#include "server/world/steering.h"

enum {
    RARE_AGGRESSION = 60,
    COUGAR_SPEED = 18,
    CLASSIC_HOSTILE_OFFSET = 6400,
    CLASSIC_TRAFFIC_AHEAD = 9728,
};

/* Chances in 256. */
enum { HALF = 128, CERTAIN = 256, ECM_CHANCE = 11, LONE_HUNTER_ECM_CHANCE = 56 };

/* A list of types and their weights, which ends with a weight of 0. */
typedef struct {
    ObjectType type;
    int weight;
} Odds;

static const Odds TRADERS[] = {
    {TYPE_COBRA_MK3, 1}, {TYPE_PYTHON, 1}, {TYPE_BOA, 1}, {TYPE_ANACONDA, 1}, {0}};
static const Odds JUNK[] = {
    {TYPE_BOULDER, 47}, {TYPE_ASTEROID, 44}, {TYPE_CANISTER, 1}, {TYPE_ROCK_HERMIT, 1}, {0}};
static const Odds LONE_HUNTERS[] = {
    {TYPE_PIRATE_COBRA, 1}, {TYPE_ASP, 1}, {TYPE_PIRATE_PYTHON, 1}, {TYPE_FER_DE_LANCE, 1}, {0}};
/* The Moray is added here. A bug in the original meant that it never appeared. */
static const Odds PACK_PIRATES[] = {{TYPE_SIDEWINDER, 18},
                                    {TYPE_MAMBA, 30},
                                    {TYPE_KRAIT, 14},
                                    {TYPE_ADDER, 10},
                                    {TYPE_GECKO, 9},
                                    {TYPE_COBRA_MK1, 10},
                                    {TYPE_WORM, 5},
                                    {TYPE_PIRATE_COBRA, 3},
                                    {TYPE_ASP, 1},
                                    {TYPE_MORAY, 1},
                                    {0}};

static ObjectType draw_type(Rng *rng, const Odds *odds)
{
    int total = 0;
    for (int i = 0; odds[i].weight > 0; i++)
        total += odds[i].weight;
    for (int pick = rng_below(rng, total); pick >= odds->weight; odds++)
        pick -= odds->weight;
    return odds->type;
}

/* In the pilot's frame. */
static Vec3 draw_spot(Bubble *bubble, bool hostile)
{
    uint8_t r = (uint8_t)rng_below(&bubble->rng, 256);
    uint8_t q = (uint8_t)rng_below(&bubble->rng, 256);
    if (!bubble->rules.fixed_spawn_spots)
        return spawn_scattered_spot(r, q);
    if (!hostile)
        return (Vec3){6 * (r - 127.5), 2 * (q - 127.5), CLASSIC_TRAFFIC_AHEAD};
    const double offset = CLASSIC_HOSTILE_OFFSET;
    return (Vec3){r & 1 ? -offset : offset, r & 2 ? -offset : offset, offset};
}

/* Replaces the low byte of a coordinate at random, which spreads a pack around one spot. */
static double scatter(Rng *rng, double along)
{
    return copysign(256 * floor(fabs(along) / 256) + rng_below(rng, 256), along);
}

Vec3 encounter_spot_ahead(Bubble *bubble, double range)
{
    const double spread = 0.3;
    return vec_scale(vec_along((Vec3){0, 0, 1}, rng_direction(&bubble->rng), spread), range);
}

/* It faces the opposite way to the ship. */
Object *encounter_spawn_at(Bubble *bubble, const Object *ship, ObjectType type, Vec3 spot)
{
    Pose pose = pose_facing(spot, (Vec3){0, 0, -1}, (Vec3){0, 1, 0});
    pose = frame_pose_out(&ship->mover.pose, &pose);
    const ObjectRef bodies[] = {bubble->place.planet, bubble->place.sun};
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        const Object *body = bubble_find(bubble, bodies[i]);
        if (body && vec_within(pose.position, object_position(body), BODY_RADIUS))
            return NULL;
    }
    return spawn_object(bubble, type, &pose);
}

static Object *place_fighter(Bubble *bubble, const Object *ship, ObjectType type, Vec3 spot,
                             int ecm_chance)
{
    Object *fighter = encounter_spawn_at(bubble, ship, type, spot);
    if (fighter) {
        fighter->brain.on = true;
        fighter->brain.aggression = (uint8_t)rng_between(&bubble->rng, 32, AGGRESSION_MAX);
        fighter->brain.has_ecm = rng_chance(&bubble->rng, ecm_chance);
    }
    return fighter;
}

static void face(Object *object, const Object *ship)
{
    Pose *pose = &object->mover.pose;
    *pose = pose_facing(pose->position, vec_sub(object_position(ship), pose->position), pose->roof);
}

Object *encounter_spawn_fighter(Bubble *bubble, const Object *ship, ObjectType type, Vec3 spot)
{
    Object *fighter = place_fighter(bubble, ship, type, spot, ECM_CHANCE);
    if (fighter) {
        face(fighter, ship);
        steering_accelerate(fighter, object_spec(type)->max_speed);
    }
    return fighter;
}

Object *encounter_spawn_passer_by(Bubble *bubble, const Object *ship, ObjectType type, double range,
                                  int listed_speed)
{
    Vec3 spot = encounter_spot_ahead(bubble, range);
    Object *object = encounter_spawn_at(bubble, ship, type, spot);
    if (object) {
        Pose pose = pose_facing(spot, (Vec3){-spot.x, -spot.y, range / 4}, (Vec3){0, 1, 0});
        object->mover.pose = frame_pose_out(&ship->mover.pose, &pose);
        steering_accelerate(object, listed_speed);
    }
    return object;
}

/* Makes it fly straight on, with its AI off until it is shot at. */
static void pass_by(Object *object, int listed_speed)
{
    object->brain.on = false;
    object->brain.dormant = true;
    steering_accelerate(object, listed_speed);
}

static int cruising_speed(Rng *rng)
{
    return rng_between(rng, 16, 31);
}

void encounter_spawn_trader(Bubble *bubble, const Object *ship)
{
    Rng *rng = &bubble->rng;
    ObjectType type = draw_type(rng, TRADERS);
    Object *trader = place_fighter(bubble, ship, type, draw_spot(bubble, false), HALF);
    if (!trader)
        return;
    if (rng_chance(rng, HALF)) {
        trader->brain.roles |= ROLE_DOCKING;
        steering_accelerate(trader, cruising_speed(rng));
    } else {
        trader->brain.aggression = (uint8_t)rng_between(rng, 0, AGGRESSION_MAX);
        pass_by(trader, cruising_speed(rng));
    }
    hail_maybe(bubble, trader, ship, RADIO_TRADER);
}

void encounter_spawn_junk(Bubble *bubble, const Object *ship)
{
    Rng *rng = &bubble->rng;
    ObjectType type = draw_type(rng, JUNK);
    Object *object = encounter_spawn_at(bubble, ship, type, draw_spot(bubble, false));
    if (!object)
        return;
    object->brain.dormant = type == TYPE_ROCK_HERMIT;
    object->mover.motion.roll = steering_either_way(rng, TURN_FOREVER);
    if (rng_chance(rng, HALF))
        steering_accelerate(object, cruising_speed(rng));
    else
        object->mover.motion.pitch = steering_either_way(rng, TURN_FOREVER);
}

void encounter_spawn_thargoid(Bubble *bubble, const Object *ship)
{
    Object *mother = place_fighter(bubble, ship, TYPE_THARGOID, draw_spot(bubble, true), CERTAIN);
    if (!mother)
        return;
    mother->brain.aggression = AGGRESSION_MAX;
    grudge_take(mother, ship);
    spawn_launch(bubble, mother, TYPE_THARGON);
}

void encounter_spawn_cougar(Bubble *bubble, const Object *ship)
{
    Object *cougar = place_fighter(bubble, ship, TYPE_COUGAR, draw_spot(bubble, true), CERTAIN);
    if (cougar) {
        cougar->brain.aggression = RARE_AGGRESSION;
        pass_by(cougar, COUGAR_SPEED);
    }
}

void encounter_spawn_mission_target(Bubble *bubble, const Object *ship, ObjectType type)
{
    Object *target = place_fighter(bubble, ship, type, draw_spot(bubble, true), CERTAIN);
    if (!target)
        return;
    target->brain.aggression = RARE_AGGRESSION;
    target->brain.roles = 0;
    target->hunter = ship->self;
    grudge_take(target, ship);
}

static bool hunted(const Object *ship)
{
    return ship->pilot->commander.legal_record >= LEGAL_RECORD_HUNTED;
}

void encounter_spawn_police(Bubble *bubble, const Object *ship)
{
    Object *viper = place_fighter(bubble, ship, TYPE_VIPER, draw_spot(bubble, true), ECM_CHANCE);
    if (viper && hunted(ship)) {
        grudge_take(viper, ship);
        hail_maybe(bubble, viper, ship, RADIO_POLICE);
    }
}

/* Half of all pirates take a scrambled Fugitive for one of their own. Returns whether this one
 * attacks. */
static bool pirate_attacks(Bubble *bubble, Object *pirate, const Object *ship)
{
    const Commander *commander = &ship->pilot->commander;
    pirate->brain.roles |= ROLE_PIRATE;
    if (commander->scrambled && legal_status(commander->legal_record) == LEGAL_FUGITIVE &&
        rng_chance(&bubble->rng, HALF)) {
        grudge_drop_all(pirate);
        pass_by(pirate, cruising_speed(&bubble->rng));
        return false;
    }
    grudge_take(pirate, ship);
    return true;
}

void encounter_spawn_lone_hunter(Bubble *bubble, const Object *ship)
{
    ObjectType type = draw_type(&bubble->rng, LONE_HUNTERS);
    Object *hunter =
        place_fighter(bubble, ship, type, draw_spot(bubble, true), LONE_HUNTER_ECM_CHANCE);
    if (!hunter)
        return;
    if (!(hunter->brain.roles & ROLE_HUNTER)) {
        if (pirate_attacks(bubble, hunter, ship))
            hail_maybe(bubble, hunter, ship, RADIO_PIRATE);
    } else if (hunted(ship) || bubble->rules.hunters_always_hostile) {
        grudge_take(hunter, ship);
        hail_maybe(bubble, hunter, ship, RADIO_HUNTER);
    }
}

void encounter_spawn_pack(Bubble *bubble, const Object *ship, int size)
{
    Vec3 middle = draw_spot(bubble, true);
    PackTactic tactic = pack_draw_tactic(bubble, size);
    const Object *caller = NULL;
    for (int i = 0; i < size; i++) {
        Vec3 spot;
        spot.x = scatter(&bubble->rng, middle.x);
        spot.y = scatter(&bubble->rng, middle.y);
        spot.z = scatter(&bubble->rng, middle.z);
        ObjectType type = draw_type(&bubble->rng, PACK_PIRATES);
        Object *pirate =
            place_fighter(bubble, ship, type, pack_position(tactic, i, spot), ECM_CHANCE);
        if (!pirate || !pirate_attacks(bubble, pirate, ship))
            continue;
        if (tactic != PACK_CHARGE)
            face(pirate, ship);
        pack_brief(pirate, tactic, i);
        caller = caller ? caller : pirate;
    }
    if (caller)
        hail_maybe(bubble, caller, ship, RADIO_PIRATE);
}

void encounter_spawn_pursuer(Bubble *bubble, const Object *ship, ObjectType type)
{
    if (type == TYPE_THARGOID) {
        encounter_spawn_thargoid(bubble, ship);
        return;
    }
    Object *pursuer = place_fighter(bubble, ship, type, draw_spot(bubble, true), ECM_CHANCE);
    if (pursuer)
        grudge_declare(pursuer, ship);
}
