#include "tests/support/bazaar.h"

#include <uv.h>

enum { STOCK_FOR_A_ROUND = 40 };

TestServer bazaar_server(const char *data)
{
    return test_server_start_in(data,
                                ARGS("--set", "server.mode=universe", "--set",
                                     "universe.cash=100000", "--set", "rules.encounters=false"));
}

static void add_counts(Trader *total, const Trader *trader)
{
    total->done += trader->done;
    total->unsaved += trader->unsaved;
    total->found_untold += trader->found_untold;
    total->asked_count += trader->asked_count;
}

Trader bazaar_total(const Bazaar *bazaar)
{
    Trader total = bazaar->retired;
    for (int i = 0; i < BAZAAR_STALLS; i++)
        add_counts(&total, &bazaar->stalls[i].trader);
    return total;
}

static void serve(Stall *stall, bool asking)
{
    Message message;
    link_update(stall->link, program_clock_seconds());
    for (LinkPayload payload; link_receive(stall->link, &payload);)
        if (payload.channel == CHANNEL_RELIABLE &&
            message_decode(&message, payload.bytes, payload.size))
            trader_hear(&stall->trader, &message);
    while (asking && trader_ask(&stall->trader, &message))
        patron_send(stall->link, &message);
}

void bazaar_step(Bazaar *bazaar, bool asking)
{
    uv_sleep(1);
    for (int i = 0; i < BAZAAR_STALLS; i++)
        serve(&bazaar->stalls[i], asking);
}

static void step_in_time(Bazaar *bazaar, bool asking, double began_s)
{
    assert_true(program_clock_seconds() < began_s + PATIENCE_SECONDS);
    bazaar_step(bazaar, asking);
}

static void log_in(Stall *stall, const TestServer *server)
{
    LinkOptions options = {
        .address = server->address, .identity = &stall->identity, .name = stall->name};
    stall->link = link_open(&options, program_clock_seconds());
    trader_log_in(&stall->trader);
}

static void let_in_newcomer(Bazaar *bazaar, Stall *stall, const TestServer *server)
{
    add_counts(&bazaar->retired, &stall->trader);
    int number = ++bazaar->traders_ever;
    *stall = (Stall){.identity = identity_generate(),
                     .name = scratch_text("Trader %d", number),
                     .trader.rng = {number}};
    log_in(stall, server);
}

static void await_audit(Bazaar *bazaar, const Stall *stall)
{
    for (double began_s = program_clock_seconds(); !stall->trader.ready;) {
        assert_string_equal(link_explanation(stall->link), "");
        step_in_time(bazaar, false, began_s);
    }
}

static int stock_left(const Commander *commander)
{
    int units = 0;
    for (Good good = 0; good < GOOD_COUNT; good++)
        units += commander->stock[good];
    return units;
}

void bazaar_open(Bazaar *bazaar, const TestServer *server)
{
    for (Stall *stall = bazaar->stalls; stall < bazaar->stalls + BAZAAR_STALLS; stall++) {
        if (stall->name)
            log_in(stall, server);
        else
            let_in_newcomer(bazaar, stall, server);
    }
    for (Stall *stall = bazaar->stalls; stall < bazaar->stalls + BAZAAR_STALLS; stall++) {
        await_audit(bazaar, stall);
        if (stock_left(&stall->trader.books) >= STOCK_FOR_A_ROUND)
            continue;
        link_close(stall->link);
        let_in_newcomer(bazaar, stall, server);
        await_audit(bazaar, stall);
    }
}

void bazaar_trade(Bazaar *bazaar, int deals)
{
    int goal = bazaar_total(bazaar).done + deals;
    for (double began_s = program_clock_seconds(); bazaar_total(bazaar).done < goal;)
        step_in_time(bazaar, true, began_s);
}

void bazaar_settle(Bazaar *bazaar)
{
    for (double began_s = program_clock_seconds(); bazaar_total(bazaar).asked_count > 0;)
        step_in_time(bazaar, false, began_s);
}

void bazaar_close(Bazaar *bazaar)
{
    bazaar_step(bazaar, false);
    for (int i = 0; i < BAZAAR_STALLS; i++)
        link_close(bazaar->stalls[i].link);
}
