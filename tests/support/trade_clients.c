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
    total->found_unreported += trader->found_unreported;
    total->asked_count += trader->asked_count;
}

Trader trade_clients_total(const TradeClients *trade_clients)
{
    Trader total = trade_clients->retired;
    for (int i = 0; i < TRADE_CLIENTS_MAX; i++)
        add_counts(&total, &trade_clients->clients[i].trader);
    return total;
}

static void serve(TradeClient *client, bool asking)
{
    Message message;
    link_update(client->link, program_clock_seconds());
    for (LinkPayload payload; link_receive(client->link, &payload);)
        if (payload.channel == CHANNEL_RELIABLE &&
            message_decode(&message, payload.bytes, payload.size))
            trader_receive(&client->trader, &message);
    while (asking && trader_ask(&client->trader, &message))
        test_link_send(client->link, &message);
}

void trade_clients_step(TradeClients *trade_clients, bool asking)
{
    uv_sleep(1);
    for (int i = 0; i < TRADE_CLIENTS_MAX; i++)
        serve(&trade_clients->clients[i], asking);
}

static void step_in_time(TradeClients *trade_clients, bool asking, double began_s)
{
    assert_true(program_clock_seconds() < began_s + TIMEOUT_SECONDS);
    trade_clients_step(trade_clients, asking);
}

static void log_in(TradeClient *client, const TestServer *server)
{
    LinkOptions options = {
        .address = server->address, .identity = &client->identity, .name = client->name};
    client->link = link_open(&options, program_clock_seconds());
    trader_log_in(&client->trader);
}

static void add_new_trader(TradeClients *trade_clients, TradeClient *client,
                           const TestServer *server)
{
    add_counts(&trade_clients->retired, &client->trader);
    int number = ++trade_clients->traders_ever;
    *client = (TradeClient){.identity = identity_generate(),
                            .name = scratch_text("Trader %d", number),
                            .trader.rng = {number}};
    log_in(client, server);
}

static void await_audit(TradeClients *trade_clients, const TradeClient *client)
{
    for (double began_s = program_clock_seconds(); !client->trader.ready;) {
        assert_string_equal(link_explanation(client->link), "");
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
    for (TradeClient *client = trade_clients->clients;
         client < trade_clients->clients + TRADE_CLIENTS_MAX; client++) {
        if (client->name)
            log_in(client, server);
        else
            add_new_trader(trade_clients, client, server);
    }
    for (TradeClient *client = trade_clients->clients;
         client < trade_clients->clients + TRADE_CLIENTS_MAX; client++) {
        await_audit(trade_clients, client);
        if (stock_left(&client->trader.expected_state) >= STOCK_FOR_A_ROUND)
            continue;
        link_close(client->link);
        add_new_trader(trade_clients, client, server);
        await_audit(trade_clients, client);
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
        link_close(trade_clients->clients[i].link);
}
