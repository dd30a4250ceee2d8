/* How trade wears a market. Each good at each station has a pressure, in units: buying raises it,
 * selling lowers it, and it halves every two hours.
 *
 * A high pressure raises only the price to buy, and a low one lowers only the price to sell. So no
 * amount of trading makes a price better than the classic one, and pumping a market cannot pay. */
#pragma once

#include "common/rules/galaxy/market.h"

enum {
    PRESSURE_HALF_LIFE_S = 2 * 60 * 60,
    PRESSURE_UNITS_PER_PERCENT = 16,
    PRESSURE_PERCENT_MAX = 15,
    PRESSURE_FORGOTTEN_S = 6 * PRESSURE_HALF_LIFE_S, /* by then it cannot move a price */
};

typedef struct {
    double units;
    int64_t as_of_s;
} MarketPressure;

/* The pressure after `units` more are bought at `now_s`. A sale is negative. */
MarketPressure market_pressure_add(MarketPressure pressure, double units, int64_t now_s);

/* What it adds to the classic price at `now_s`. */
int market_pressure_percent(MarketPressure pressure, int64_t now_s);
