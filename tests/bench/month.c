/* bench_month [COMMANDERS]...: thirty evenings of trade, events and mail, on simulated time. */
#include "tests/support/month.h"

#include <stdlib.h>

#include "tests/support/measure.h"

static void measure(int commanders)
{
    MonthReport report = month_run(commanders, 30, 1);
    measure_row(report.events, "", "", "A month of %d: events, always one in reach", commanders);
    measure_row(report.largest_target_units, "units", "", "A month of %d: the largest target",
                commanders);
    measure_row(-report.lowest_percent, "%", "<= 15", "A month of %d: the deepest glut",
                commanders);
    measure_row(report.highest_percent, "%", "<= 15", "A month of %d: the highest surcharge",
                commanders);
    measure_row(report.two_thirds.live_rows, "rows", "",
                "A month of %d: the store without its history, on day 20", commanders);
    measure_row(report.end.live_rows, "rows", "",
                "A month of %d: the store without its history, on day 30", commanders);
    measure_row(report.end.history_rows, "rows", "", "A month of %d: its history", commanders);
}

int main(int argc, char **argv)
{
    const int usual[] = {1, 6, 500};
    for (int i = 0; i < (argc > 1 ? argc - 1 : 3); i++)
        measure(argc > 1 ? (int)strtol(argv[i + 1], NULL, 10) : usual[i]);
    return 0;
}
