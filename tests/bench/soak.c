/* bench_soak [HOURS [PILOTS]]: a busy universe on simulated time. Each hour's figures go to
 * standard error as it ends. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/measure.h"
#include "tests/support/soak.h"

int main(int argc, char **argv)
{
    long hours = argc > 1 ? strtol(argv[1], NULL, 10) : 24;
    Soak *soak = soak_create(argc > 2 ? (int)strtol(argv[2], NULL, 10) : 16, 1);
    double drift = 0;
    for (long hour = 1; hour <= hours; hour++) {
        SoakStats stats = soak_run(soak, 60);
        fprintf(stderr,
                "hour %ld delay_kb %zu store_kb %zu clients_kb %zu rest_kb %zu "
                "skew %.1e drift %.1e deals %" PRIu64 " dockings %" PRIu64 "\n",
                hour, stats.heap.delay_bytes / 1024, stats.heap.store_bytes / 1024,
                stats.heap.clients_bytes / 1024, stats.heap.rest_bytes / 1024, stats.worst_skew,
                stats.worst_drift, stats.deals, stats.dockings);
        drift = fmax(drift, stats.worst_drift);
        if (hour == 1 || hour == hours)
            measure_row((double)stats.heap.rest_bytes / 1e6, "MB", "",
                        "Soak: the game's heap after hour %ld", hour);
    }
    measure_row(drift, "units", "", "Soak: the farthest that a planet drifted");
    soak_destroy(soak);
    return 0;
}
