/* Earned money is a commander's net profit from play. Anybody can make a new commander, so whatever
 * reaches other people, such as a gift or a push on a market, is limited by it.
 *
 * Bounties, rewards and sales of goods add to it. Goods, fuel, fees and insurance come off it when
 * they are paid for, so it dips while the hold is full. Starting cash and gifts never count, and
 * neither does buying or selling a hull or its equipment. */
#pragma once

#include "common/rules/career/commander.h"

/* Pays the commander for something that they did. A negative amount is a running cost, which they
 * must be able to afford. */
void commander_earn(Commander *commander, int64_t tenths);

/* Changes the earned figure alone, within its limits. */
void commander_count_earnings(Commander *commander, int64_t tenths);

/* Never below 0. */
static inline int64_t commander_earned(const Commander *commander)
{
    return commander->earnings.net_tenths > 0 ? commander->earnings.net_tenths : 0;
}

/* The most cash that they could give away now. */
int64_t commander_giveable(const Commander *commander);

/* Takes cash that is meant for another commander. False, with nothing changed, if it is more than
 * commander_giveable(). The receiver gets it through commander_add_cash(), so it is not earned. */
bool commander_give(Commander *commander, int64_t tenths);

/* Whether all that is in their hold has been paid for out of earnings, and so may be given away. */
static inline bool commander_can_give_cargo(const Commander *commander)
{
    return commander->earnings.net_tenths >= commander->earnings.given_tenths;
}

/* For a new commander. Whatever they were issued above the classic start, up to a limit, counts as
 * given already. Otherwise a pilot could live on one free kit after another, and post the profit
 * home. */
void commander_withhold_kit(Commander *commander);

/* Undoes commander_give(), for cash that nobody took. */
void commander_take_back(Commander *commander, int64_t tenths);
