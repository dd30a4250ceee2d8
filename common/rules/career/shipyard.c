#include "common/rules/career/shipyard.h"

#include "common/rules/career/earnings.h"

enum { TRADE_IN_PERCENT = 60 };

HullRatings shipyard_ratings(HullId hull)
{
    const double cobra_speed_lm = 0.35;
    const int stick_centre = 128; /* the original compares the raw bytes */
    const Hull *spec = hull_spec(hull), *cobra = hull_spec(HULL_COBRA_MK3);
    /* Rounded here, because printf would round the Gecko's 0.375 by its binary error. */
    double speed_lm =
        round(100 * cobra_speed_lm * spec->handling.top_speed / cobra->handling.top_speed);
    return (HullRatings){
        .speed_lm = speed_lm / 100,
        .agility_percent = 100.0 * (stick_centre + spec->handling.stick_limit) /
                           (stick_centre + cobra->handling.stick_limit),
        .shield_percent = 100.0 * spec->shield_strength / cobra->shield_strength,
    };
}

const char *shipyard_hull_name(HullId hull)
{
    return object_spec(hull_spec(hull)->type)->name;
}

int64_t shipyard_price(HullId hull, const DealRules *rules)
{
    return (int64_t)hull_spec(hull)->price_cr * 10 * rules->hull_price_percent / 100;
}

int64_t shipyard_trade_in(const Commander *commander, const DealRules *rules)
{
    int64_t full = shipyard_price(commander->hull, rules) * TRADE_IN_PERCENT / 100;
    if (!commander->hull_issued || rules->issued_trade_in == ISSUED_TRADE_IN_FULL)
        return full;
    int64_t most = shipyard_price(HULL_ADDER, rules) * TRADE_IN_PERCENT / 100;
    if (rules->issued_trade_in == ISSUED_TRADE_IN_EARNED)
        most += commander_earned(commander);
    return full < most ? full : most;
}

bool shipyard_sells(HullId hull, const StarSystem *system)
{
    const Hull *spec = hull_spec(hull);
    return system->economy <= spec->max_economy &&
           (!spec->anarchy_only || system->government == GOVERNMENT_ANARCHY);
}

int shipyard_stock(const StarSystem *system, HullId hulls[HULL_COUNT])
{
    int count = 0;
    for (HullId hull = 0; hull < HULL_COUNT; hull++) {
        if (!shipyard_sells(hull, system))
            continue;
        int at = count++;
        for (; at > 0 && hull_spec(hulls[at - 1])->price_cr > hull_spec(hull)->price_cr; at--)
            hulls[at] = hulls[at - 1];
        hulls[at] = hull;
    }
    return count;
}
