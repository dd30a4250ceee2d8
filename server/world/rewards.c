#include "server/world/rewards.h"

#include <assert.h>

#include "common/rules/career/earnings.h"
#include "common/rules/career/standing.h"
#include "server/world/damage.h"
#include "server/world/participation.h"

enum { ECM_POINTS_256THS = 10 };

/* A mission target's hunter has a share at any distance. */
static bool has_share(const Bubble *bubble, const Object *ship, const Object *killer,
                      const Object *victim)
{
    if (ship == killer)
        return true;
    if (ship->life != LIFE_ALIVE || !ship->pilot || !pilots_allied(ship->pilot, killer->pilot))
        return false;
    if (mission_target_here(&ship->pilot->commander) == victim->type &&
        ref_equal(victim->hunter, ship->self))
        return true;
    return object_near(ship, killer, SCANNER_RANGE) &&
           (!bubble->rules.play.wing_pay || participation_active(ship->pilot));
}

static KillReward give_cash(Commander *commander, int tenths)
{
    commander_earn(commander, tenths);
    return (KillReward){.bounty_tenths = tenths};
}

/* Ramming earns the bounty but no points. */
static KillReward give_listed_share(Commander *commander, const Object *victim, int shares)
{
    if (victim->fatal_blow.cause != CAUSE_COLLISION)
        return voyage_reward_kill(commander, victim->type, object_is_mission_target(victim),
                                  shares);
    int bounty = commander->in_witchspace ? 0 : object_spec(victim->type)->bounty_tenths;
    return give_cash(commander, bounty / shares);
}

/* The bounty on a pilot is always divided, because it comes out of their cash. */
static KillReward give_share(const Bubble *bubble, Commander *commander, const Object *victim,
                             int forfeit, int sharers)
{
    if (victim->pilot)
        return give_cash(commander, forfeit / sharers);
    int shares = bubble->rules.play.wing_pay ? 1 : sharers;
    KillReward reward = give_listed_share(commander, victim, shares);
    reward.bounty_tenths +=
        give_cash(commander, victim->extra_bounty_tenths / shares).bounty_tenths;
    return reward;
}

static void share_out(Bubble *bubble, const Object *killer, const Object *victim)
{
    int shares = 0;
    for (int slot = 0; slot < bubble->slot_count; slot++)
        shares += has_share(bubble, bubble->objects[slot], killer, victim);
    assert(shares > 0);
    int forfeit = victim->pilot ? (int)voyage_forfeit_bounty(&victim->pilot->commander) : 0;
    for (int slot = 0; slot < bubble->slot_count; slot++) {
        const Object *ship = bubble->objects[slot];
        if (!has_share(bubble, ship, killer, victim))
            continue;
        KillReward reward = give_share(bubble, &ship->pilot->commander, victim, forfeit, shares);
        bubble_add_event(bubble, ship, (Event){.kind = EVENT_REWARDED, .reward = reward});
    }
}

void rewards_pay(Bubble *bubble, const Object *victim)
{
    const Object *killer = blow_attacker(bubble, &victim->fatal_blow);
    if (!killer || killer == victim || killer->pilot->unrewarded || bubble->rules.match ||
        victim->owner != NO_PILOT)
        return;
    Commander *commander = &killer->pilot->commander;
    if (victim->fatal_blow.cause == CAUSE_ECM) {
        commander_add_points(commander, ECM_POINTS_256THS);
        return;
    }
    voyage_blame_kill(commander, victim->type);
    share_out(bubble, killer, victim);
}
