/* Questions about the equipment in equipment_table.h. Prices are in tenths of a credit. */
#pragma once

#include "common/rules/career/commander.h"

/* What a yard gives for the hull that a commander was issued with. */
typedef enum {
    ISSUED_TRADE_IN_ADDER,  /* no more than for an Adder */
    ISSUED_TRADE_IN_EARNED, /* that, and as much again as they have earned, up to its full value */
    ISSUED_TRADE_IN_FULL,
} IssuedTradeIn;

/* The host's settings that affect deals. Clients are sent them, so that their quotes agree. */
typedef struct {
    int hull_price_percent; /* scales list prices and trade-ins alike */
    bool iff_sold;
    IssuedTradeIn issued_trade_in;
} DealRules;

#define DEAL_RULES_DEFAULT ((DealRules){100, true, ISSUED_TRADE_IN_ADDER})

enum {
    PRICE_CATEGORIES = 5,
    FUEL_PRICE_TENTHS = 2, /* for a tenth of a light year */
    SCRAMBLE_PRICE_TENTHS = 50000,
    TRUMBLE_PRICE_TENTHS = 50000,
};

typedef struct {
    const char *name;
    const char *purpose; /* one line for the shop */
    const char *setting; /* its word in a host's list of starting equipment, or NULL */
    uint8_t tech_level;  /* the lowest at which it is sold */
    uint8_t weight_t;
    uint16_t price_cr[PRICE_CATEGORIES]; /* by the hull's price category */
    uint16_t fitting;                    /* its Fitting bit; 0 for lasers and missiles */
    uint16_t replaces; /* the Fitting bits that cannot be aboard together with it */
    LaserKind laser;
    bool fragile; /* a hit through the shields can destroy it */
    bool reward;  /* it is neither bought nor sold */
} EquipmentSpec;

const EquipmentSpec *equipment_spec(Equipment item);

/* The Fitting bits that one of `fittings` replaces. */
uint16_t equipment_replaced_by(uint16_t fittings);

/* Adds Fitting bits to the ship, and takes out whatever they replace. */
void equipment_fit(Commander *commander, uint16_t fittings);

/* `laser` must not be LASER_NONE. */
Equipment equipment_for_laser(LaserKind laser);

int equipment_price(Equipment item, HullId hull);
int equipment_resale(Equipment item, HullId hull);

/* How many of them are aboard. */
int equipment_aboard(const Commander *commander, Equipment item);

/* Whether it moves to a new hull with its owner. Everything else must be sold first. */
static inline bool equipment_changes_hull(Equipment item)
{
    return item == EQUIPMENT_MISSILE || equipment_spec(item)->reward;
}

bool equipment_sold_at(Equipment item, const StarSystem *system, const DealRules *rules);
