#include "server/world/sites.h"

#include "common/base/util.h"
#include "common/rules/career/job.h"
#include "common/rules/career/standing.h"
#include "server/world/encounter_spawn.h"
#include "server/world/hail.h"
#include "server/world/job_scene.h"
#include "server/world/named_pirate.h"
#include "server/world/pack.h"
#include "server/world/prizes.h"
#include "server/world/spawn.h"
#include "server/world/steering.h"
#include "server/world/tactics.h"

enum {
    WORKING_RANGE = 7000, /* rocks and traders further off than this are replaced */

    FIELD_ROCKS = 7,
    FIELD_ROCKS_MAX = 24, /* on the scanner */
    ROCKS_AHEAD_BIAS = 2, /* keeps new rocks within 30 degrees of the nose */
    ROCK_RANGE_MIN = 2200,
    ROCK_RANGE_MAX = 5500,
    SPLINTER_WORTH_TENTHS = 400,
    CLAIM_JUMPER_IN_256 = 10, /* for each new rock */

    HAUNT_LULL_BEATS = 6 * BEATS_PER_SECOND, /* long enough to jump away */
    HAUNT_WAVES_PER_LEADER = 3,
    HAUNT_BOUNTY_TENTHS = 450,
    HAUNT_BOUNTY_PER_GRADE_TENTHS = 300,

    LANE_TRADERS = 2,
    TRADER_RANGE = 3500,
    TRADER_SPEED = 9,
    TRADER_GIVES_IN_PERCENT = 45, /* of its energy */
    TRADER_CANISTERS = 2,
    ROBBERY_PENALTY = 6,
    POLICE_IN_256 = 40, /* for each robbery */

    HERMIT_RANGE = 900,
};

Vec3 sites_position(const Bubble *bubble, Site site)
{
    return frame_point_out(&bubble->anchor, site_position(&bubble->place.system, site));
}

Site sites_locate(const Bubble *bubble, const Object *ship)
{
    if (bubble->place.kind != PLACE_SYSTEM)
        return SITE_NONE;
    return site_at(&bubble->place.system, frame_point_in(&bubble->anchor, object_position(ship)));
}

/* How many objects of that kind, with something to yield, are within range. */
static int count_laden(const Bubble *bubble, const Object *ship, ObjectKind kind, double range)
{
    int count = 0;
    FOR_EACH_OBJECT (other, bubble)
        count += other->cargo_units > 0 && object_kind(other->type) == kind &&
                 object_near(ship, other, range);
    return count;
}

static bool under_attack(const Bubble *bubble, const Object *ship)
{
    FOR_EACH_OBJECT (other, bubble) {
        const Object *target = bubble_find(bubble, other->target);
        bool on_wingmate =
            !other->pilot && target && target->pilot && pilots_allied(target->pilot, ship->pilot);
        if (object_near(ship, other, SCANNER_RANGE) &&
            (on_wingmate || tactics_hostile_to(other, ship->pilot)))
            return true;
    }
    return false;
}

static void keep_field(Bubble *bubble, const Object *ship)
{
    if (count_laden(bubble, ship, KIND_ROCK, WORKING_RANGE) >= FIELD_ROCKS ||
        count_laden(bubble, ship, KIND_ROCK, SCANNER_RANGE) >= FIELD_ROCKS_MAX)
        return;
    Rng *rng = &bubble->rng;
    Vec3 bearing = vec_normalize(vec_add(rng_direction(rng), (Vec3){0, 0, ROCKS_AHEAD_BIAS}));
    Object *rock =
        encounter_spawn_at(bubble, ship, TYPE_ASTEROID,
                           vec_scale(bearing, rng_real(rng, ROCK_RANGE_MIN, ROCK_RANGE_MAX)));
    if (!rock)
        return;
    prizes_load(rock, site_ore(&bubble->place.system), SPLINTER_WORTH_TENTHS);
    rock->mover.motion.roll = steering_either_way(rng, TURN_FOREVER);
    rock->mover.motion.pitch = steering_either_way(rng, TURN_FOREVER);
    if (rng_chance(rng, CLAIM_JUMPER_IN_256) && !under_attack(bubble, ship) &&
        !job_scene_playing(bubble, ship))
        pack_spawn(bubble, ship,
                   (PackPlan){1, job_fair_grade(&ship->pilot->commander), PACK_CHARGE,
                              HAUNT_BOUNTY_TENTHS});
}

static int count_wing(const Bubble *bubble, const Object *ship)
{
    int count = 0;
    FOR_EACH_OBJECT (other, bubble)
        count += other == ship || (other->pilot && pilots_allied(other->pilot, ship->pilot) &&
                                   object_near(ship, other, SCANNER_RANGE));
    return count;
}

static void keep_haunt(Bubble *bubble, const Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    if (under_attack(bubble, ship))
        systems->lull_beats = HAUNT_LULL_BEATS;
    if (systems->lull_beats > 0)
        return;
    systems->lull_beats = HAUNT_LULL_BEATS;
    int grade = job_fair_grade(&ship->pilot->commander), wing = count_wing(bubble, ship);
    int size = wing + 1 + (bubble->place.system.government <= GOVERNMENT_FEUDAL);
    if (++systems->haunt_waves % HAUNT_WAVES_PER_LEADER == 0 && bubble->rules.play.named_pirates) {
        NamedPirate leader = named_pirate_of_grade((uint16_t)rng_next(&bubble->rng), grade, wing);
        named_pirate_spawn(bubble, ship, &leader);
        size -= 2;
    }
    pack_spawn(bubble, ship,
               (PackPlan){size, grade, pack_draw_tactic(bubble, size),
                          HAUNT_BOUNTY_TENTHS + grade * HAUNT_BOUNTY_PER_GRADE_TENTHS});
}

static void keep_lane(Bubble *bubble, const Object *ship)
{
    static const struct {
        ObjectType type;
        Good cargo;
        int canister_worth_tenths;
    } TRADERS[] = {{TYPE_COBRA_MK3, GOOD_COMPUTERS, 1700},
                   {TYPE_COBRA_MK3, GOOD_FURS, 1500},
                   {TYPE_PYTHON, GOOD_LUXURIES, 2700},
                   {TYPE_BOA, GOOD_PLATINUM, 2800}};
    if (count_laden(bubble, ship, KIND_SHIP, WORKING_RANGE) >= LANE_TRADERS ||
        count_laden(bubble, ship, KIND_SHIP, SCANNER_RANGE) >= 3 * LANE_TRADERS)
        return;
    int pick = rng_below(&bubble->rng, COUNT_OF(TRADERS));
    Object *trader =
        encounter_spawn_passer_by(bubble, ship, TRADERS[pick].type, TRADER_RANGE, TRADER_SPEED);
    if (!trader)
        return;
    prizes_load(trader, TRADERS[pick].cargo, TRADERS[pick].canister_worth_tenths);
    trader->brain.dormant = true;
    trader->brain.aggression = AGGRESSION_MAX;
    trader->brain.missiles = 0;
    hail_maybe(bubble, trader, ship, RADIO_TRADER);
}

void sites_witness_attack(Bubble *bubble, const Object *ship, Object *victim)
{
    if (victim->cargo_units == 0 || object_kind(victim->type) != KIND_SHIP ||
        victim->energy > object_max_energy(victim) * TRADER_GIVES_IN_PERCENT / 100)
        return;
    prizes_drop(bubble, victim, TYPE_CANISTER, TRADER_CANISTERS);
    tactics_leave(bubble, victim);
    Commander *commander = &ship->pilot->commander;
    if (bubble->place.system.government != GOVERNMENT_ANARCHY) {
        legal_record_set(commander, commander->legal_record + ROBBERY_PENALTY);
        if (rng_chance(&bubble->rng, POLICE_IN_256))
            encounter_spawn_police(bubble, ship);
    }
    bubble_report(bubble, ship, (WorkNews){.kind = WORK_NEWS_ROBBERY});
}

Object *sites_hermit(Bubble *bubble)
{
    FOR_EACH_OBJECT (other, bubble)
        if (other->marker == MARKER_HERMIT)
            return other;
    Pose pose = bubble->anchor;
    pose.position = sites_position(bubble, SITE_HERMIT);
    Object *hermit = spawn_object(bubble, TYPE_ROCK_HERMIT, &pose);
    if (hermit) {
        hermit->marker = MARKER_HERMIT;
        hermit->name_seed = bubble->place.system.seed.words[1];
        hermit->mover.motion.roll = TURN_FOREVER;
    }
    return hermit;
}

static void visit_hermit(Bubble *bubble, const Object *ship)
{
    const Object *hermit = sites_hermit(bubble);
    Commander *commander = &ship->pilot->commander;
    uint8_t tank = hull_spec(commander->hull)->tank_tenths;
    if (hermit && object_near(ship, hermit, HERMIT_RANGE) && commander->fuel_tenths < tank) {
        commander->fuel_tenths = tank;
        bubble_report(bubble, ship, (WorkNews){.kind = WORK_NEWS_HERMITS_FUEL});
    }
}

void sites_survey(Bubble *bubble, Object *ship)
{
    Site site = sites_locate(bubble, ship);
    if (site == SITE_HERMIT)
        visit_hermit(bubble, ship);
    if (!bubble->rules.encounters || !site_exists(&bubble->place.system, site) ||
        (site != SITE_FIELD && job_scene_playing(bubble, ship)))
        return;
    if (site == SITE_FIELD)
        keep_field(bubble, ship);
    else if (site == SITE_HAUNT)
        keep_haunt(bubble, ship);
    else if (site == SITE_LANE)
        keep_lane(bubble, ship);
}
