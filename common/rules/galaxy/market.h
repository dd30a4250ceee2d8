/* Goods, prices and stock. A market is a function of the system's economy and one random byte,
 * which is redrawn every 20 minutes. Prices are in tenths of a credit, to buy and to sell alike. */
#pragma once

#include "common/rules/flight/tick.h"
#include "common/rules/galaxy/galaxy.h"

typedef enum {
    GOOD_FOOD,
    GOOD_TEXTILES,
    GOOD_RADIOACTIVES,
    GOOD_SLAVES,
    GOOD_LIQUOR,
    GOOD_LUXURIES,
    GOOD_NARCOTICS,
    GOOD_COMPUTERS,
    GOOD_MACHINERY,
    GOOD_ALLOYS,
    GOOD_FIREARMS,
    GOOD_FURS,
    GOOD_MINERALS,
    GOOD_GOLD,
    GOOD_PLATINUM,
    GOOD_GEM_STONES,
    GOOD_ALIEN_ITEMS,
    GOOD_COUNT,
} Good;

enum { MARKET_PERIOD_S = 20 * 60 };

/* A system's market byte, and which 20 minutes of the universe it is good for. */
typedef struct {
    uint32_t period;
    uint8_t byte;
} MarketDraw;

const char *good_name(Good good);

/* "t", "kg" or "g". */
const char *good_unit(Good good);

/* What each unit aboard adds to the police's interest: 0 for legal goods. */
int good_contraband(Good good);

/* The last four goods are kept in the cabin safe, and take no hold space. */
static inline bool good_takes_space(Good good)
{
    return good < GOOD_GOLD;
}

/* A system's market at a calendar time, so that restarting the server changes no price. */
MarketDraw market_at(uint64_t universe_seed, SystemId system, int64_t unix_time_s);

int market_price(Good good, Economy economy, uint8_t byte);

/* A station's stock before anything is bought. */
int market_stock(Good good, Economy economy, uint8_t byte);

/* Over all market bytes: what a pilot can expect on arriving. */
int market_average_price(Good good, Economy economy);
