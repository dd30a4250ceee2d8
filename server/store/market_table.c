#include "server/store/market_table.h"

static const Column MARKET_COLUMNS[] = {
    COLUMN(MarketRow, "galaxy", system.galaxy),
    COLUMN(MarketRow, "system", system.index),
    COLUMN(MarketRow, "good", good),
    COLUMN(MarketRow, "units", pressure.units),
    COLUMN(MarketRow, "as_of_s", pressure.as_of_s),
    COLUMN(MarketRow, "revision", revision),
};
static const Table MARKETS = TABLE("markets", MarketRow, MARKET_COLUMNS, 3);

bool market_table_add(SharedWriter *writer, const MarketRow *trade)
{
    MarketRow row = {.system = trade->system, .good = trade->good};
    if (table_find(writer->database, &MARKETS,
                   "WHERE galaxy = :galaxy AND system = :system AND good = :good", &row,
                   writer->error) == LOAD_FAILED)
        return false;
    row.pressure = market_pressure_add(row.pressure, trade->pressure.units, writer->now_s);
    row.revision = shared_next_revision(writer);
    return table_put(writer->database, &MARKETS, &row, writer->error);
}

bool market_table_prune(SharedWriter *writer)
{
    MarketRow oldest = {.pressure.as_of_s = writer->now_s - PRESSURE_FORGOTTEN_S};
    return table_execute(writer->database, &MARKETS, "DELETE FROM markets WHERE as_of_s < :as_of_s",
                         &oldest, writer->error);
}

bool market_table_read(Database *database, SharedUpdate *update, Error *error)
{
    Query changed = {.clause = "WHERE revision > :revision",
                     .parameters = &(MarketRow){.revision = update->since}};
    update->markets =
        table_select_new(database, &MARKETS, changed, ROWS_ALL, &update->market_count, error);
    return update->markets != NULL;
}
