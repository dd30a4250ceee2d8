/* A docked pilot who trades as fast as answers arrive, and tracks what their commander should be.
 *
 * They fill the hold a unit at a time with random goods, and then empty it. Selling restocks
 * nothing, so no state occurs twice, and in the end the station is sold out. Every answer, and the
 * commander at every login, is checked: each confirmed deal must be there, and cash and cargo must
 * add up. */
#pragma once

#include "proto/messages/message.h"

enum { TRADER_DEALS_IN_FLIGHT = 2 };

typedef struct {
    Rng rng;
    bool known, ready;        /* they have seen their commander: ever, and since this login */
    Commander expected_state; /* as of the last answer */
    int64_t worth_tenths;
    Deal asked[TRADER_DEALS_IN_FLIGHT];
    int asked_count;
    bool selling;
    int done, unsaved;    /* deals made, and deals refused because saving failed */
    int found_unreported; /* deals found at a login that had been saved but not yet answered */
} Trader;

/* Before each login. */
void trader_log_in(Trader *trader);

/* Fails the test if a message contradicts the expected state. */
void trader_receive(Trader *trader, const Message *message);

/* False while there is nothing to ask. */
bool trader_ask(Trader *trader, Message *request);

/* Cash, and cargo at the station's prices: no deal changes it. */
int64_t trader_worth(const Commander *commander);
