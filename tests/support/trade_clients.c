#include "tests/support/trade_clients.h"

#include <uv.h>

enum { STOCK_FOR_A_ROUND = 40 };

TestServer trade_clients_server(const char *data)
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

Trader trade_clients_total(const TradeClients *trade_clients)
{
    Trader total = trade_clients->retired;
    for (int i = 0; i < TRADE_CLIENTS_MAX; i++)
        add_counts(&total, &trade_clients->stalls[i].trader);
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
        test_link_send(stall->link, &message);
}

void trade_clients_step(TradeClients *trade_clients, bool asking)
{
    uv_sleep(1);
    for (int i = 0; i < TRADE_CLIENTS_MAX; i++)
        serve(&trade_clients->stalls[i], asking);
}

static void step_in_time(TradeClients *trade_clients, bool asking, double began_s)
{
    assert_true(program_clock_seconds() < began_s + PATIENCE_SECONDS);
    trade_clients_step(trade_clients, asking);
}

static void log_in(Stall *stall, const TestServer *server)
{
    LinkOptions options = {
        .address = server->address, .identity = &stall->identity, .name = stall->name};
    stall->link = link_open(&options, program_clock_seconds());
    trader_log_in(&stall->trader);
}

static void let_in_newcomer(TradeClients *trade_clients, Stall *stall, const TestServer *server)
{
    add_counts(&trade_clients->retired, &stall->trader);
    int number = ++trade_clients->traders_ever;
    *stall = (Stall){.identity = identity_generate(),
                     .name = scratch_text("Trader %d", number),
                     .trader.rng = {number}};
    log_in(stall, server);
}

static void await_audit(TradeClients *trade_clients, const Stall *stall)
{
    for (double began_s = program_clock_seconds(); !stall->trader.ready;) {
        assert_string_equal(link_explanation(stall->link), "");
        step_in_time(trade_clients, false, began_s);
    }
}

static int stock_left(const Commander *commander)
{
    int units = 0;
    for (Good good = 0; good < GOOD_COUNT; good++)
        units += commander->stock[good];
    return units;
}

void trade_clients_open(TradeClients *trade_clients, const TestServer *server)
{
    for (Stall *stall = trade_clients->stalls; stall < trade_clients->stalls + TRADE_CLIENTS_MAX;
         stall++) {
        if (stall->name)
            log_in(stall, server);
        else
            let_in_newcomer(trade_clients, stall, server);
    }
    for (Stall *stall = trade_clients->stalls; stall < trade_clients->stalls + TRADE_CLIENTS_MAX;
         stall++) {
        await_audit(trade_clients, stall);
        if (stock_left(&stall->trader.books) >= STOCK_FOR_A_ROUND)
            continue;
        link_close(stall->link);
        let_in_newcomer(trade_clients, stall, server);
        await_audit(trade_clients, stall);
    }
}

void trade_clients_trade(TradeClients *trade_clients, int deals)
{
    int goal = trade_clients_total(trade_clients).done + deals;
    for (double began_s = program_clock_seconds(); trade_clients_total(trade_clients).done < goal;)
        step_in_time(trade_clients, true, began_s);
}

void trade_clients_settle(TradeClients *trade_clients)
{
    for (double began_s = program_clock_seconds();
         trade_clients_total(trade_clients).asked_count > 0;)
        step_in_time(trade_clients, false, began_s);
}

void trade_clients_close(TradeClients *trade_clients)
{
    trade_clients_step(trade_clients, false);
    for (int i = 0; i < TRADE_CLIENTS_MAX; i++)
        link_close(trade_clients->stalls[i].link);
}
