/* A busy universe, run for as long as anybody likes: merchants trade and fight, a spectator
 * watches, and every few seconds somebody leaves or returns. Its ticks pass 2^32 in the first
 * minute. */
#pragma once

#include "tests/support/sim.h"

typedef struct {
    size_t heap_bytes;  /* in use; 0 under a sanitizer, which has a heap of its own */
    double worst_skew;  /* of any object's axes from unit length and right angles */
    double worst_drift; /* of any planet from its place, in units */
    uint64_t deals, dockings;
} SoakFigures;

Sim *soak_create(int pilots, uint64_t seed);

/* The worst figures are of these minutes alone. */
SoakFigures soak_run(Sim *sim, int minutes);
