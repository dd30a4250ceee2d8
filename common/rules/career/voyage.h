/* The effects of flight on a commander. The simulation decides that something has happened, such as
 * a docking or a kill, and these functions apply it to the career. */
#pragma once

#include "common/rules/career/contract.h"
#include "common/rules/career/mission.h"

/* The results of a docking, which the client turns into text. */
typedef struct {
    ContractNews contract;
    uint16_t contract_tenths; /* what was paid, or what is still due */
    Briefing briefing;
} DockingNews;

/* Docks at the present system's station, whose market is `market`. Not from witchspace. */
DockingNews voyage_dock(Commander *commander, MarketDraw market);

void voyage_launch(Commander *commander);

typedef enum { JUMP_IN_RANGE, JUMP_ALREADY_THERE, JUMP_OUT_OF_RANGE } JumpRange;

/* Whether the fuel aboard reaches system `index` of this galaxy. */
JumpRange voyage_jump_range(const Commander *commander, uint8_t index);

/* Makes a jump that is in range. A misjump burns the fuel and ends in witchspace. */
void voyage_hyperspace(Commander *commander, uint8_t index, bool misjump, Rng *rng);

/* False, with nothing changed, without a drive. */
bool voyage_galactic_jump(Commander *commander, Rng *rng);

/* Abandons ship, and ends up docked with a new registration. A pod delivers nothing, so a contract
 * halves even at its destination. False, with nothing changed, without a pod or in witchspace. */
bool voyage_escape(Commander *commander, MarketDraw market, Rng *rng, DockingNews *news);

/* Loses the cargo and restarts at the last station. Returns what the insurers took. */
int64_t voyage_die(Commander *commander);

/* What a scooped object holds, unless it is a canister that a pilot filled. */
Good voyage_salvage(ObjectType type, Rng *rng);

/* Takes one unit aboard. False if there is no room. */
bool voyage_scoop(Commander *commander, Good good);

bool voyage_can_jettison(const Commander *commander, Good good);

/* Throws out one tonne. False, with nothing changed, if it cannot be done. */
bool voyage_jettison(Commander *commander, Good good, bool in_safe_zone);

typedef struct {
    enum { BREAKAGE_NONE, BREAKAGE_CARGO, BREAKAGE_EQUIPMENT } kind;
    uint8_t what; /* a Good or an Equipment */
} Breakage;

/* For each hit that gets through the shields: now and then it destroys something aboard. */
Breakage voyage_take_hit(Commander *commander, Rng *rng);

typedef struct {
    int bounty_tenths;
    bool praised; /* the points passed a multiple of 256 */
} KillReward;

/* Gives one of `shares` equal shares in a kill's points and bounty. `mission_target` says that the
 * victim had appeared for somebody's mission. */
KillReward voyage_reward_kill(Commander *commander, ObjectType victim, bool mission_target,
                              int shares);

/* For the pilot who landed the last hit. Killing the police makes them a Fugitive. */
void voyage_blame_kill(Commander *commander, ObjectType victim);

/* Takes the bounty on a Fugitive out of their own cash, and returns the amount. */
int64_t voyage_forfeit_bounty(Commander *victim);

/* For every beat of flight: a colony of Trumbles keeps growing. */
void voyage_trumbles_breed(Commander *commander, Rng *rng);

/* Call at every check of the cabin temperature. Enough heat halves the Trumbles. */
void voyage_trumbles_check_heat(Commander *commander, int cabin_temperature);
