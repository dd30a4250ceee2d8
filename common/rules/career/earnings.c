#include "common/rules/career/earnings.h"

#include "common/rules/career/standing.h"

enum { WITHHELD_TENTHS_MAX = 50000 };

void commander_count_earnings(Commander *commander, int64_t tenths)
{
    int64_t net = commander->earnings.net_tenths + tenths;
    commander->earnings.net_tenths = net > CASH_TENTHS_MAX    ? CASH_TENTHS_MAX
                                     : net < -CASH_TENTHS_MAX ? -CASH_TENTHS_MAX
                                                              : net;
}

void commander_earn(Commander *commander, int64_t tenths)
{
    commander_add_cash(commander, tenths);
    commander_count_earnings(commander, tenths);
}

int64_t commander_giveable(const Commander *commander)
{
    int64_t left = commander->earnings.net_tenths - commander->earnings.given_tenths;
    return left < 0 ? 0 : left < commander->cash_tenths ? left : commander->cash_tenths;
}

bool commander_give(Commander *commander, int64_t tenths)
{
    if (tenths < 0 || tenths > commander_giveable(commander))
        return false;
    commander->cash_tenths -= tenths;
    commander->earnings.given_tenths += tenths;
    return true;
}

void commander_withhold_kit(Commander *commander)
{
    Commander classic = commander_new(commander->name, commander->registration,
                                      &STARTING_KIT_CLASSIC, commander->market);
    int64_t extra = commander_wealth(commander, &DEAL_RULES_DEFAULT) -
                    commander_wealth(&classic, &DEAL_RULES_DEFAULT);
    commander->earnings.given_tenths = extra < 0                     ? 0
                                       : extra < WITHHELD_TENTHS_MAX ? extra
                                                                     : WITHHELD_TENTHS_MAX;
}

void commander_take_back(Commander *commander, int64_t tenths)
{
    int64_t *given = &commander->earnings.given_tenths;
    *given -= tenths < *given ? tenths : *given; /* they may have started over since */
    commander_add_cash(commander, tenths);
}
