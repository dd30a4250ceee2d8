#include "tests/support/trader.h"

#include <string.h>

#include "tests/support/check.h"

int64_t trader_worth(const Commander *commander)
{
    int64_t worth = commander->cash_tenths;
    for (Good good = 0; good < GOOD_COUNT; good++)
        worth += (int64_t)commander->cargo[good] * deal_sell_price(commander, good);
    return worth;
}

static bool apply_deal(Commander *commander, Deal deal)
{
    return deal_apply(commander, deal, &DEAL_RULES_DEFAULT, &(Rng){0}) == DEAL_DONE;
}

static bool same_goods(const Commander *a, const Commander *b)
{
    return a->cash_tenths == b->cash_tenths && memcmp(a->cargo, b->cargo, sizeof a->cargo) == 0 &&
           memcmp(a->stock, b->stock, sizeof a->stock) == 0;
}

void trader_log_in(Trader *trader)
{
    trader->ready = false;
}

/* The stored commander must be the expected one, perhaps with some of the unanswered deals made, in
 * order. */
static void audit(Trader *trader, const Commander *stored)
{
    if (!trader->known) {
        trader->expected_state = *stored;
        trader->worth_tenths = trader_worth(stored);
    }
    for (int i = 0; i < trader->asked_count && !same_goods(&trader->expected_state, stored); i++)
        trader->found_unreported += apply_deal(&trader->expected_state, trader->asked[i]);
    assert_true(same_goods(&trader->expected_state, stored));
    assert_int_equal(trader_worth(stored), trader->worth_tenths);
    trader->asked_count = 0;
    trader->known = trader->ready = true;
}

static void on_answer(Trader *trader, DealResult result)
{
    assert_true(trader->asked_count > 0);
    if (result == DEAL_DONE)
        assert_true(apply_deal(&trader->expected_state, trader->asked[0]));
    trader->done += result == DEAL_DONE;
    trader->unsaved += result == DEAL_CANNOT_SAVE;
    memmove(trader->asked, trader->asked + 1, --trader->asked_count * sizeof(Deal));
}

void trader_receive(Trader *trader, const Message *message)
{
    if (message->type == MSG_COMMANDER && !trader->ready)
        audit(trader, &message->commander);
    else if (message->type == MSG_DEAL_ANSWER)
        on_answer(trader, message->deal_answer.result);
}

bool trader_ask(Trader *trader, Message *request)
{
    if (!trader->ready || trader->asked_count == TRADER_DEALS_IN_FLIGHT)
        return false;
    Commander expected = trader->expected_state;
    for (int i = 0; i < trader->asked_count; i++)
        apply_deal(&expected, trader->asked[i]);
    int first = rng_below(&trader->rng, GOOD_COUNT);
    for (int i = 0; i < GOOD_COUNT; i++) {
        Deal deal = {.kind = trader->selling ? DEAL_SELL_GOODS : DEAL_BUY_GOODS,
                     .what = (uint8_t)((first + i) % GOOD_COUNT),
                     .units = 1};
        if (apply_deal(&expected, deal)) {
            trader->asked[trader->asked_count++] = deal;
            *request = (Message){MSG_DEAL, .deal = deal};
            return true;
        }
    }
    trader->selling = !trader->selling;
    return false;
}
