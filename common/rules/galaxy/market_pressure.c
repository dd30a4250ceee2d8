#include "common/rules/galaxy/market_pressure.h"

#include <math.h>

#include "common/base/util.h"

MarketPressure market_pressure_add(MarketPressure pressure, double units, int64_t now_s)
{
    const double limit = PRESSURE_UNITS_PER_PERCENT * PRESSURE_PERCENT_MAX;
    double age_s = fmax(0, (double)now_s - (double)pressure.as_of_s); /* a clock can be put back */
    double left = pressure.units * exp2(-age_s / PRESSURE_HALF_LIFE_S);
    return (MarketPressure){clamp(left + units, -limit, limit), now_s};
}

int market_pressure_percent(MarketPressure pressure, int64_t now_s)
{
    return (int)lround(market_pressure_add(pressure, 0, now_s).units / PRESSURE_UNITS_PER_PERCENT);
}
