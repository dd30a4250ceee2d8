/* A busy universe, run for as long as anybody likes. Merchants trade, fight, chat and write
 * letters, a wing takes jobs, a hunter and a miner work their places, and a spectator watches.
 * Every few seconds somebody leaves or returns. Its ticks pass 2^32 in the first minute. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Soak Soak;

/* The whole heap, in four parts. */
typedef struct {
    size_t delay_bytes;   /* the delayed scenes, which come and go with occupied systems */
    size_t store_bytes;   /* the database, which a real server keeps on disk */
    size_t clients_bytes; /* the simulated links and inboxes, each as long as its longest queue */
    size_t rest_bytes;
} SoakHeap;

typedef struct {
    SoakHeap heap;
    double worst_skew;  /* of any object's axes from unit length and right angles */
    double worst_drift; /* of any planet from its place, in units */
    uint64_t deals, dockings;
} SoakStats;

Soak *soak_create(int merchants, uint64_t seed);
void soak_destroy(Soak *soak);

/* The worst figures are of these minutes alone. */
SoakStats soak_run(Soak *soak, int minutes);
