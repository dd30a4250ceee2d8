/* bench_soak [HOURS [PILOTS]]: a busy universe on simulated time. Each hour's figures go to
 * standard error as it ends. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/measure.h"
#include "tests/support/soak.h"

int main(int argc, char **argv)
{
    long hours = argc > 1 ? strtol(argv[1], NULL, 10) : 24;
    Sim *sim = soak_create(argc > 2 ? (int)strtol(argv[2], NULL, 10) : 16, 1);
    double drift = 0;
    for (long hour = 1; hour <= hours; hour++) {
        SoakStats stats = soak_run(sim, 60);
        fprintf(stderr,
                "hour %ld heap_kb %zu skew %.1e drift %.1e deals %" PRIu64 " dockings %" PRIu64
                "\n",
                hour, stats.heap_bytes / 1024, stats.worst_skew, stats.worst_drift, stats.deals,
                stats.dockings);
        drift = fmax(drift, stats.worst_drift);
        if (hour == 1 || hour == hours)
            measure_row((double)stats.heap_bytes / 1e6, "MB", "", "Soak: heap after hour %ld",
                        hour);
    }
    measure_row(drift, "units", "", "Soak: the farthest that a planet drifted");
    sim_destroy(sim);
    return 0;
}
