/* A deal is anything that a docked commander can buy or sell.
 *
 * A deal says what the pilot wants, never what it costs. It either succeeds whole, or is refused
 * with a reason and changes nothing. The server applies it to the real commander. A screen first
 * quotes it with the same code, to show the price or the reason. Deals come from the network, so
 * every field may hold any value. */
#pragma once

#include "common/rules/career/shipyard.h"

typedef enum {
    DEAL_BUY_GOODS,  /* what: a Good; units */
    DEAL_SELL_GOODS, /* what: a Good; units */
    DEAL_SELL_ALL_GOODS,
    DEAL_BUY_FUEL,       /* fills the tank, as far as the cash goes */
    DEAL_BUY_EQUIPMENT,  /* what: an Equipment; mount, for a laser */
    DEAL_SELL_EQUIPMENT, /* what: an Equipment; mount, for a laser; units, for missiles */
    DEAL_SCRAMBLE,
    DEAL_BUY_HULL,           /* what: a HullId. It comes with a new registration */
    DEAL_CLEAR_AND_BUY_HULL, /* the same, after the sales of deal_clearance() */
    DEAL_ACCEPT_CONTRACT,    /* what: the destination's system index */
    DEAL_BUY_TRUMBLE,
    DEAL_KIND_COUNT,
} DealKind;

typedef struct {
    DealKind kind;
    uint8_t what;
    uint8_t units;
    uint8_t mount; /* a View */
} Deal;

typedef enum {
    DEAL_DONE,
    DEAL_MALFORMED,
    DEAL_NOT_DOCKED,
    DEAL_NOT_SOLD_HERE,
    DEAL_NO_CASH,
    DEAL_NO_STOCK,
    DEAL_HOLD_FULL,
    DEAL_SAFE_FULL,
    DEAL_NOT_ABOARD,
    DEAL_TANK_FULL,
    DEAL_RACKS_FULL,
    DEAL_NO_RACKS,
    DEAL_NO_MOUNT,
    DEAL_ALREADY_FITTED,
    DEAL_NAVY_PROPERTY,
    DEAL_BAY_HOLDS_CARGO,
    DEAL_BAY_HOLDS_EQUIPMENT,
    DEAL_ALREADY_SCRAMBLED,
    DEAL_TRUMBLES_ABOARD,
    DEAL_EQUIPMENT_ABOARD,
    DEAL_TOO_MUCH_CARGO,
    DEAL_TOO_MANY_MISSILES,
    DEAL_CONTRACT_RUNNING,
    DEAL_NO_SUCH_OFFER,
    DEAL_CANNOT_SAVE, /* only the server finds this out */
    DEAL_RESULT_COUNT,
} DealResult;

/* A line of a shop's list. */
typedef struct {
    Deal deal;
    const char *name;
    int64_t price_tenths; /* asked or offered, before any old laser is credited */
} DealListing;

typedef struct {
    DealResult result;
    int64_t cost_tenths; /* below 0 when it pays. Known if it is done, or only the cash is short */
} DealQuote;

/* No list has more than a line for each good, piece of equipment and laser mount. */
enum { DEAL_LIST_MAX = GOOD_COUNT + EQUIPMENT_COUNT + VIEW_COUNT };

/* `rng` draws a new hull's registration. */
DealResult deal_apply(Commander *commander, Deal deal, const DealRules *rules, Rng *rng);

DealQuote deal_quote(const Commander *commander, Deal deal, const DealRules *rules);

/* A sentence for the pilot. */
const char *deal_result_text(DealResult result);

/* The most of `good` that stock, cash and hold allow. */
int deal_most_units(const Commander *commander, Good good);

/* The price of a unit at the last station docked at: by the rules of 1984, to a pilot who buys, and
 * to one who sells. */
int deal_classic_price(const Commander *commander, Good good);
int deal_buy_price(const Commander *commander, Good good);
int deal_sell_price(const Commander *commander, Good good);

/* Each of these fills `list` and returns how many lines it has. */

/* Fuel, equipment and scrambling on sale here. A laser's deal names the front mount. */
int deal_shop(const Commander *commander, const DealRules *rules, DealListing list[DEAL_LIST_MAX]);

/* The equipment that could be sold: a line for each laser, and one for a single missile. */
int deal_resales(const Commander *commander, DealListing list[DEAL_LIST_MAX]);

/* What must be sold, in order, before `hull` can be bought. The cheapest cargo goes first. */
int deal_clearance(const Commander *commander, HullId hull, DealListing list[DEAL_LIST_MAX]);

typedef struct {
    Good good;
    int units; /* 0 when nothing would pay */
    int profit_tenths;
} TradeTip;

/* The one good, bought here, that should gain most at the destination's average prices. */
TradeTip deal_best_trade(const Commander *commander, Economy destination, bool with_contraband);
