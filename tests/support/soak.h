/* A busy universe, run for as long as anybody likes: merchants trade and fight, a spectator
 * watches, and every few seconds somebody leaves or returns. Its ticks pass 2^32 in the first
 * minute. */
#pragma once

#include "tests/support/sim.h"

typedef struct {
    size_t heap_bytes;  /* but for the delayed scenes, which come and go with occupied systems */
    double worst_skew;  /* of any object's axes from unit length and right angles */
    double worst_drift; /* of any planet from its place, in units */
    uint64_t deals, dockings;
} SoakStats;

Sim *soak_create(int pilots, uint64_t seed);

/* The worst figures are of these minutes alone. */
SoakStats soak_run(Sim *sim, int minutes);
