/* Traders on real links to a real server. */
#pragma once

#include "tests/support/patron.h"
#include "tests/support/trader.h"

enum { BAZAAR_STALLS = 6 };

typedef struct {
    Identity identity;
    const char *name;
    Link *link;
    Trader trader;
} Stall;

/* All zeros is a bazaar that has not opened yet. */
typedef struct {
    Stall stalls[BAZAAR_STALLS];
    int traders_ever;
    Trader retired; /* the counts of those whose places were taken */
} Bazaar;

/* An empty universe whose commanders can afford anything at Lave. */
TestServer bazaar_server(const char *data);

/* Logs everybody in, and returns once each has checked their commander against their books.
 * Newcomers take the places of those who have little left to buy. */
void bazaar_open(Bazaar *bazaar, const TestServer *server);

/* Hears what has come, and asks for more deals if `asking`. */
void bazaar_step(Bazaar *bazaar, bool asking);

/* Trades until this many more deals have been made. */
void bazaar_trade(Bazaar *bazaar, int deals);

/* Waits for every answer. */
void bazaar_settle(Bazaar *bazaar);

/* Hears what has come, and hangs up. */
void bazaar_close(Bazaar *bazaar);

/* Everybody's counts, added up. */
Trader bazaar_total(const Bazaar *bazaar);
