/* Joins one commander's dealings to the shared markets. Prices are fixed when a pilot docks, so
 * friends who dock together are offered the same, and a quote is never out of date. */
#pragma once

#include "server/modes/universe/career.h"

/* Call it when they have just docked: applies the wear of trade, and any event. */
void markets_set_prices(Career *career);

/* Call it after a deal, which is their pending change: moves the market, and counts any relief. */
void markets_record_deal(Career *career, const Commander *before);
