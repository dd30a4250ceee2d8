/* Which hulls a station sells, and for how much. Prices are in tenths of a credit. */
#pragma once

#include "common/rules/career/equipment.h"

/* A hull's figures as the shipyard shows them. The percentages are of a Cobra Mk III's figures. */
typedef struct {
    double speed_lm, agility_percent, shield_percent;
} HullRatings;

HullRatings shipyard_ratings(HullId hull);
const char *shipyard_hull_name(HullId hull);
int64_t shipyard_price(HullId hull, const DealRules *rules);

/* What a yard gives for the commander's present hull. */
int64_t shipyard_trade_in(const Commander *commander, const DealRules *rules);

bool shipyard_sells(HullId hull, const StarSystem *system);

/* The hulls on sale, in rising price. Returns how many. */
int shipyard_stock(const StarSystem *system, HullId hulls[HULL_COUNT]);
