#include "common/rules/career/voyage.h"

#include <assert.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/standing.h"

enum {
    INSURANCE_DIVISOR = 10,
    JETTISON_PENALTY = 15,
    COP_KILLER_BIT = 64,
    FUGITIVE_BOUNTY_TENTHS = 5000,
    PRAISE_POINTS = 256,
    BREAKAGE_CHANCE = 11, /* in 256, like the next */
    TRUMBLE_BIRTH_CHANCE = 36,
    TRUMBLE_KILLING_HEAT = 240,
    TRUMBLE_OFFER_CASH_TENTHS = 50176,
};

static Briefing offer_trumble(Commander *commander)
{
    if (commander->trumble_offer != TRUMBLE_NOT_OFFERED ||
        commander->cash_tenths < TRUMBLE_OFFER_CASH_TENTHS)
        return BRIEFING_NONE;
    commander->trumble_offer = TRUMBLE_ON_OFFER;
    return BRIEFING_TRUMBLE;
}

static DockingNews reach_station(Commander *commander, MarketDraw market, bool flown_in)
{
    assert(!commander->in_witchspace);
    commander_set_station(commander, market);
    uint16_t due_tenths = commander->contract.value_tenths;
    DockingNews news = {.contract = contract_settle(commander, flown_in)};
    news.contract_tenths =
        news.contract == CONTRACT_DELIVERED ? due_tenths : commander->contract.value_tenths;
    news.briefing = mission_on_dock(commander, flown_in);
    if (news.briefing == BRIEFING_NONE)
        news.briefing = offer_trumble(commander);
    return news;
}

DockingNews voyage_dock(Commander *commander, MarketDraw market)
{
    return reach_station(commander, market, true);
}

void voyage_launch(Commander *commander)
{
    commander->docked = false;
    legal_record_set(commander, commander->legal_record | hold_contraband(commander));
    if (commander->trumble_offer == TRUMBLE_ON_OFFER)
        commander->trumble_offer = TRUMBLE_OFFER_OVER;
}

static int jump_distance(const Commander *commander, uint8_t index)
{
    StarSystem target = system_at((SystemId){commander->system.galaxy, index});
    return chart_distance(commander_chart_place(commander), target.place);
}

JumpRange voyage_jump_range(const Commander *commander, uint8_t index)
{
    int distance = jump_distance(commander, index);
    if (distance == 0 && !commander->in_witchspace)
        return JUMP_ALREADY_THERE;
    return distance <= commander->fuel_tenths ? JUMP_IN_RANGE : JUMP_OUT_OF_RANGE;
}

static void trumbles_feast(Commander *commander, Rng *rng)
{
    if (commander->trumbles == 0)
        return;
    commander->cargo[GOOD_FOOD] = commander->cargo[GOOD_NARCOTICS] = 0;
    int litter = rng_below(rng, 16);
    commander->trumbles = (uint16_t)min_int(2 * (commander->trumbles + litter), TRUMBLES_MAX);
}

static void arrive(Commander *commander, SystemId system, int legal_record, Rng *rng)
{
    Work *work = &commander->work;
    if (system.galaxy == commander->system.galaxy)
        work_note_visit(work, commander->system.index);
    else
        memset(work->visited, 0, sizeof work->visited);
    commander->system = system;
    commander->in_witchspace = false;
    legal_record_set(commander, legal_record);
    trumbles_feast(commander, rng);
}

void voyage_hyperspace(Commander *commander, uint8_t index, bool misjump, Rng *rng)
{
    assert(voyage_jump_range(commander, index) == JUMP_IN_RANGE);
    commander->fuel_tenths -= (uint8_t)jump_distance(commander, index);
    if (misjump)
        commander->in_witchspace = true;
    else
        arrive(commander, (SystemId){commander->system.galaxy, index}, commander->legal_record / 2,
               rng);
}

bool voyage_galactic_jump(Commander *commander, Rng *rng)
{
    if (!commander_unfit(commander, FITTING_GALACTIC_DRIVE))
        return false;
    commander->contract.value_tenths = 0;
    arrive(commander, galaxy_jump_arrival(commander->system.galaxy), 0, rng);
    return true;
}

static void replace_ship(Commander *commander)
{
    memset(commander->cargo, 0, sizeof commander->cargo);
    commander->fuel_tenths = hull_spec(commander->hull)->tank_tenths;
}

bool voyage_escape(Commander *commander, MarketDraw market, Rng *rng, DockingNews *news)
{
    if (commander->in_witchspace || !commander_unfit(commander, FITTING_ESCAPE_POD))
        return false;
    replace_ship(commander);
    commander_renew_registration(commander, rng);
    legal_record_set(commander, 0);
    if (commander->trumbles > 0) /* a few Trumbles always survive */
        commander->trumbles = (uint16_t)(rng_below(rng, 8) | 1);
    *news = reach_station(commander, market, false);
    return true;
}

int64_t voyage_die(Commander *commander)
{
    int64_t premium = commander->cash_tenths / INSURANCE_DIVISOR;
    commander_earn(commander, -premium);
    replace_ship(commander);
    commander->system = commander->station;
    commander->in_witchspace = false;
    commander->docked = true;
    return premium;
}

Good voyage_salvage(ObjectType type, Rng *rng)
{
    switch (type) {
    case TYPE_ESCAPE_POD:
        return GOOD_SLAVES;
    case TYPE_ALLOY_PLATE:
        return GOOD_ALLOYS;
    case TYPE_SPLINTER:
        return GOOD_MINERALS;
    case TYPE_THARGON:
        return GOOD_ALIEN_ITEMS;
    default:
        return (Good)rng_between(rng, GOOD_FOOD, GOOD_COMPUTERS);
    }
}

bool voyage_scoop(Commander *commander, Good good)
{
    if (hold_room_for(commander, good) == 0)
        return false;
    commander->cargo[good]++;
    return true;
}

bool voyage_can_jettison(const Commander *commander, Good good)
{
    return !commander->docked && good_takes_space(good) && commander->cargo[good] > 0;
}

bool voyage_jettison(Commander *commander, Good good, bool in_safe_zone)
{
    if (!voyage_can_jettison(commander, good))
        return false;
    commander->cargo[good]--;
    if (in_safe_zone && system_at(commander->system).government != GOVERNMENT_ANARCHY)
        legal_record_set(commander, commander->legal_record + JETTISON_PENALTY);
    return true;
}

/* Original routine OUCH. Each kind of cargo and each fragile device is as likely as any other. */
Breakage voyage_take_hit(Commander *commander, Rng *rng)
{
    const Breakage nothing = {BREAKAGE_NONE, 0};
    if (!rng_chance(rng, BREAKAGE_CHANCE))
        return nothing;
    Equipment fragile[EQUIPMENT_COUNT] = {0};
    int fragile_count = 0;
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (equipment_spec(item)->fragile)
            fragile[fragile_count++] = item;
    int pick = rng_below(rng, GOOD_COUNT + fragile_count);
    if (pick >= GOOD_COUNT) {
        Equipment item = fragile[pick - GOOD_COUNT];
        bool broken = commander_unfit(commander, equipment_spec(item)->fitting);
        return broken ? (Breakage){BREAKAGE_EQUIPMENT, (uint8_t)item} : nothing;
    }
    if (commander->cargo[pick] == 0)
        return nothing;
    commander->cargo[pick] = 0;
    return (Breakage){BREAKAGE_CARGO, (uint8_t)pick};
}

KillReward voyage_reward_kill(Commander *commander, ObjectType victim, bool mission_target,
                              int shares)
{
    assert(shares > 0);
    const ObjectSpec *spec = object_spec(victim);
    int praises = commander_points(commander) / PRAISE_POINTS;
    commander_add_points(commander, (uint32_t)(spec->kill_points_256ths / shares));
    if (mission_target)
        mission_on_target_destroyed(commander, victim);
    int bounty_tenths = commander->in_witchspace ? 0 : spec->bounty_tenths / shares;
    commander_earn(commander, bounty_tenths);
    return (KillReward){bounty_tenths, commander_points(commander) / PRAISE_POINTS > praises};
}

void voyage_blame_kill(Commander *commander, ObjectType victim)
{
    if (object_spec(victim)->roles & ROLE_COP)
        legal_record_set(commander, commander->legal_record | COP_KILLER_BIT);
}

int64_t voyage_forfeit_bounty(Commander *victim)
{
    if (legal_status(victim->legal_record) != LEGAL_FUGITIVE)
        return 0;
    int64_t bounty =
        victim->cash_tenths < FUGITIVE_BOUNTY_TENTHS ? victim->cash_tenths : FUGITIVE_BOUNTY_TENTHS;
    commander_earn(victim, -bounty);
    return bounty;
}

void voyage_trumbles_breed(Commander *commander, Rng *rng)
{
    if (commander->trumbles >= TRUMBLES_PER_TONNE && commander->trumbles < TRUMBLES_MAX &&
        rng_chance(rng, TRUMBLE_BIRTH_CHANCE))
        commander->trumbles++;
}

void voyage_trumbles_check_heat(Commander *commander, int cabin_temperature)
{
    if (cabin_temperature >= TRUMBLE_KILLING_HEAT)
        commander->trumbles /= 2;
}
