/* Traders on real links to a real server. */
#pragma once

#include "tests/support/test_link.h"
#include "tests/support/trader.h"

enum { TRADE_CLIENTS_MAX = 6 };

typedef struct {
    Identity identity;
    const char *name;
    Link *link;
    Trader trader;
} TradeClient;

/* Starts zeroed. */
typedef struct {
    TradeClient clients[TRADE_CLIENTS_MAX];
    int traders_ever;
    Trader retired; /* the counts of traders who have been replaced */
} TradeClients;

/* An empty universe whose commanders can afford anything at Lave. */
TestServer trade_clients_server(const char *data);

/* Logs everybody in, and returns once each has checked their stored commander against what they
 * expect. Traders who have little left to buy are replaced by new ones. */
void trade_clients_open(TradeClients *trade_clients, const TestServer *server);

/* Reads the waiting messages, and asks for more deals if `asking`. */
void trade_clients_step(TradeClients *trade_clients, bool asking);

/* Trades until this many more deals have been made. */
void trade_clients_trade(TradeClients *trade_clients, int deals);

/* Waits for every answer. */
void trade_clients_settle(TradeClients *trade_clients);

/* Reads the remaining messages, and disconnects. */
void trade_clients_close(TradeClients *trade_clients);

/* Everybody's counts, added up. */
Trader trade_clients_total(const TradeClients *trade_clients);
