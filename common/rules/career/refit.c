#include "common/rules/career/refit.h"

#include <assert.h>

const RefitSpec *refit_spec(Refit refit)
{
    static const RefitSpec SPECS[REFIT_COUNT] = {
        [REFIT_FOCUS] = {"Laser Focus", "% more laser damage to AI ships", 8},
        [REFIT_ARMOUR] = {"Armour", "% less damage from AI ships", 4},
        [REFIT_CAPACITOR] = {"Capacitor", "% faster recharge, until a pilot hits you", 12},
        [REFIT_RACKS] = {"Cargo Racks", " t more room in the hold", 2},
    };
    assert(refit < REFIT_COUNT);
    return &SPECS[refit];
}

int refit_bonus(const Commander *commander, Refit refit)
{
    return commander->work.refits[refit] * refit_spec(refit)->per_mark;
}

int64_t refit_price(const Commander *commander, Refit refit)
{
    static const int PRICES_CR[REFIT_MARKS + 1] = {4000,  8000,  12000, 15000, 18000, 20000,
                                                   21000, 22000, 23000, 24000, 0};
    return 10 * (int64_t)PRICES_CR[commander->work.refits[refit]];
}

WorkResult refit_check(const Commander *commander, Refit refit)
{
    if (!commander->docked)
        return WORK_NOT_DOCKED;
    if (commander->work.refits[refit] == REFIT_MARKS)
        return WORK_BEST_FITTED;
    return refit_price(commander, refit) > commander->cash_tenths ? WORK_NO_CASH : WORK_ALLOWED;
}

WorkResult refit_buy(Commander *commander, Refit refit)
{
    WorkResult result = refit_check(commander, refit);
    if (result == WORK_ALLOWED) {
        commander_add_cash(commander, -refit_price(commander, refit));
        commander->work.refits[refit]++;
    }
    return result;
}

Refit refit_cheapest(const Commander *commander)
{
    const uint8_t *marks = commander->work.refits;
    Refit cheapest = 0;
    for (Refit refit = 1; refit < REFIT_COUNT; refit++)
        if (marks[refit] < marks[cheapest])
            cheapest = refit;
    return marks[cheapest] < REFIT_MARKS ? cheapest : REFIT_COUNT;
}
