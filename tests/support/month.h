/* Weeks of evenings in a simulated universe. Each evening every commander makes a few trade runs,
 * carries relief to any famine or plague nearby, and writes to a friend. The flights are skipped;
 * the deals, the events and the store's tables are the real ones. It fails the test if anybody is
 * ever without an event in reach, or is quoted a price beyond the limits. */
#pragma once

#include <stdint.h>

typedef struct {
    int live_rows;    /* of markets, contributions, letters, and events that nobody led */
    int history_rows; /* of news, and events that have leaders */
} StoreSize;

typedef struct {
    StoreSize two_thirds, end;
    int events, events_won;
    int largest_target_units;
    int lowest_percent, highest_percent; /* of the prices that trade alone had moved */
} MonthReport;

MonthReport month_run(int commanders, int days, uint64_t seed);
