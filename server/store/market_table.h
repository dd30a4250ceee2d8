/* The pressure on each good at each station where there has lately been trade. */
#pragma once

#include "server/store/shared_writer.h"

bool market_table_add(SharedWriter *writer, const MarketRow *trade);

/* Deletes the rows that can no longer move a price. */
bool market_table_prune(SharedWriter *writer);

bool market_table_read(Database *database, SharedUpdate *update, Error *error);
