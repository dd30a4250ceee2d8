/* Goods, prices and stock. A market is a function of the system's economy and one random byte,
 * which is redrawn every 20 minutes. Prices are in tenths of a credit. */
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

enum { SHIFT_PERCENT_MIN = -50, SHIFT_PERCENT_MAX = 100 };

/* How far pilots and events have moved a station's prices from the classic ones. */
typedef struct {
    int8_t buy_percent[GOOD_COUNT];  /* added to what a pilot pays */
    int8_t sell_percent[GOOD_COUNT]; /* added to what a pilot is paid */
    uint32_t relief_event;           /* the event that sales here count towards, or 0 */
} MarketShift;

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

/* A classic price with a shift added, to the nearest tenth. */
int market_shifted_price(int price, int percent);

bool market_shift_valid(const MarketShift *shift);

/* A station's stock before anything is bought. */
int market_stock(Good good, Economy economy, uint8_t byte);

/* Over all market bytes: what a pilot can expect on arriving. */
int market_average_price(Good good, Economy economy);
