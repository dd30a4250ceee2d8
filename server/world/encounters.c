#include "server/world/encounters.h"

#include "common/rules/career/hold.h"
#include "server/world/encounter_spawn.h"
#include "server/world/incidents.h"
#include "server/world/job_scene.h"
#include "server/world/named_pirate.h"
#include "server/world/sites.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"

enum {
    CHECK_PERIOD_BEATS = 256,
    CHECKS_PER_BEAT_MAX = 16, /* spreads the work for a crowd over several beats */
    JUNK_MAX = 3,
    CLASSIC_PACK_MAX = 4,
    AMBUSH_THARGOIDS = 4,
    COUGAR_ONE_IN = 32, /* of alien encounters */
};

/* Chances in 256. */
enum {
    TRAFFIC_CHANCE = 35,
    TRADER_CHANCE = 18, /* of traffic */
    ALIEN_CHANCE = 1,
    LONE_HUNTER_CHANCE = 100, /* of attackers */
    NAMED_PIRATE_CHANCE = 48, /* of lone hunters */
};

static const int ATTACKER_CHANCE[GOVERNMENT_COUNT] = {256, 78, 66, 55, 44, 33, 22, 11};

/* What is already around a pilot. */
typedef struct {
    int ships_on_scanner, junk, vipers, thargoids;
    bool own_mission_target;
} NearbyCounts;

static NearbyCounts count_nearby(const Bubble *bubble, const Object *ship)
{
    NearbyCounts nearby = {0};
    FOR_EACH_OBJECT (other, bubble) {
        if (other->pilot || !object_is_loose(other->type) || !object_near(ship, other, LOCAL_RANGE))
            continue;
        bool is_ship = object_kind(other->type) == KIND_SHIP;
        nearby.ships_on_scanner += is_ship && object_near(ship, other, SCANNER_RANGE);
        nearby.junk += !is_ship || !object_armed(other);
        nearby.vipers += other->type == TYPE_VIPER;
        nearby.thargoids += other->type == TYPE_THARGOID;
        nearby.own_mission_target |= ref_equal(other->hunter, ship->self);
    }
    return nearby;
}

/* Returns whether the police are about, old or new. */
static bool try_police(Bubble *bubble, const Object *ship, const NearbyCounts *nearby)
{
    const Commander *commander = &ship->pilot->commander;
    int interest =
        2 * hold_contraband(commander) | (nearby->vipers > 0 ? commander->legal_record : 0);
    if (!rng_chance(&bubble->rng, interest))
        return nearby->vipers > 0;
    encounter_spawn_police(bubble, ship);
    return true;
}

/* A mission's target is met among the attackers, so a system at peace must not hide it. */
static int attacker_chance(const Bubble *bubble, const Pilot *pilot)
{
    if (bubble->rules.piracy == PIRACY_NONE && mission_target_here(&pilot->commander) == TYPE_NONE)
        return 0;
    return ATTACKER_CHANCE[bubble_pirates_government(bubble)];
}

static void try_attackers(Bubble *bubble, const Object *ship, const NearbyCounts *nearby)
{
    Rng *rng = &bubble->rng;
    Pilot *pilot = ship->pilot;
    if (!rng_chance(rng, attacker_chance(bubble, pilot)))
        return;
    if (incidents_spare(bubble, pilot)) {
        pilot->systems.quiet_checks = 1;
        incidents_spawn_hold_up(bubble, ship);
        return;
    }
    if (!rng_chance(rng, LONE_HUNTER_CHANCE)) {
        int size = rng_between(rng, 1, CLASSIC_PACK_MAX);
        pilot->systems.quiet_checks = (uint8_t)(size - 1);
        encounter_spawn_pack(bubble, ship, size);
        return;
    }
    pilot->systems.quiet_checks = 1;
    ObjectType target = mission_target_here(&pilot->commander);
    if (target != TYPE_NONE && !nearby->own_mission_target)
        encounter_spawn_mission_target(bubble, ship, target);
    else if (bubble->rules.play.named_pirates && rng_chance(rng, NAMED_PIRATE_CHANCE))
        named_pirate_spawn_fair(bubble, ship);
    else
        encounter_spawn_lone_hunter(bubble, ship);
}

static void try_mission_chaser(Bubble *bubble, const Object *ship)
{
    const MissionStageSpec *stage = mission_stage_spec(ship->pilot->commander.mission);
    if (stage->chaser != TYPE_NONE && rng_chance(&bubble->rng, stage->chaser_chance_in_256))
        encounter_spawn_pursuer(bubble, ship, stage->chaser);
}

/* The part of an encounter check that applies only outside the safe zone. */
static void try_hostiles(Bubble *bubble, const Object *ship, const NearbyCounts *nearby)
{
    Rng *rng = &bubble->rng;
    Pilot *pilot = ship->pilot;
    if (rng_chance(rng, ALIEN_CHANCE) && !incidents_spare(bubble, pilot)) {
        if (rng_below(rng, COUGAR_ONE_IN) == 0) {
            encounter_spawn_cougar(bubble, ship);
            return;
        }
        encounter_spawn_thargoid(bubble, ship);
    } else if (try_police(bubble, ship, nearby)) {
        return;
    } else if (pilot->systems.quiet_checks > 0) {
        pilot->systems.quiet_checks--;
        return;
    } else {
        try_mission_chaser(bubble, ship);
    }
    try_attackers(bubble, ship, nearby);
}

/* A job or a site brings its own company. */
static bool otherwise_engaged(const Bubble *bubble, const Object *ship)
{
    return job_scene_playing(bubble, ship) ||
           (bubble->rules.play.places && sites_locate(bubble, ship) != SITE_NONE);
}

/* Returns whether the trip's incident has just begun. */
static bool try_incident(Bubble *bubble, const Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    bool due = systems->incident_due && bubble->rules.play.beginners;
    systems->incident_due = false;
    return due && incidents_draw(bubble, ship);
}

void encounters_check(Bubble *bubble, const Object *ship)
{
    NearbyCounts nearby = count_nearby(bubble, ship);
    if (nearby.ships_on_scanner >= ENCOUNTER_SHIPS_MAX || otherwise_engaged(bubble, ship))
        return;
    bool safe = in_safe_zone(bubble, ship);
    if (!safe && try_incident(bubble, ship))
        return;
    if (rng_chance(&bubble->rng, TRAFFIC_CHANCE) && nearby.junk < JUNK_MAX) {
        if (rng_chance(&bubble->rng, TRADER_CHANCE)) {
            encounter_spawn_trader(bubble, ship);
            return;
        }
        if (!safe)
            encounter_spawn_junk(bubble, ship);
    }
    if (!safe)
        try_hostiles(bubble, ship, &nearby);
}

/* A wing that misjumps together shares one ambush. */
static void spring_ambush(Bubble *bubble, const Object *ship)
{
    ship->pilot->systems.ambushed = true;
    for (int count = count_nearby(bubble, ship).thargoids; count < AMBUSH_THARGOIDS; count++)
        encounter_spawn_thargoid(bubble, ship);
}

void encounters_run(Bubble *bubble)
{
    int checks = 0;
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->pilot || ship->life != LIFE_ALIVE)
            continue;
        ShipSystems *systems = &ship->pilot->systems;
        if (bubble->place.kind == PLACE_WITCHSPACE) {
            if (!systems->ambushed)
                spring_ambush(bubble, ship);
        } else if (systems->beats_since_encounter_check < CHECK_PERIOD_BEATS - 1) {
            systems->beats_since_encounter_check++;
        } else if (checks++ < CHECKS_PER_BEAT_MAX) {
            systems->beats_since_encounter_check = 0;
            encounters_check(bubble, ship);
        }
    }
}

void encounters_force_check(Pilot *pilot)
{
    pilot->systems.beats_since_encounter_check = CHECK_PERIOD_BEATS;
    pilot->systems.quiet_checks = 0;
}
