/* Hints for beginners. Each is shown once for each profile, the first time that it applies. */
#pragma once

#include "client/screens/training/instruction.h"
#include "client/state/career_state.h"
#include "client/state/view_state.h"

/* A profile keeps a bit for each, so new ones go at the end. */
typedef enum {
    HINT_MISSILE,
    HINT_LOW_ENERGY,
    HINT_HOSTILE,
    HINT_SLOT,
    HINT_CONTRABAND,
    HINT_LAUNCH,
    HINT_FAR_STATION,
    HINT_LOW_FUEL,
    HINT_COUNT,
} Hint;

/* What is showing. Starts as all zeros. */
typedef struct {
    Hint hint;
    Instruction instruction; /* with no text while there is none */
    double until_s;
} ActiveHint;

/* Removes a hint that has expired or is no longer true, and shows one that applies and has no bit
 * in `*seen`. If it shows one, it sets that bit and returns true. `view_state` is NULL in a
 * station. */
bool hints_update(ActiveHint *active, int *seen, const ViewState *view_state,
                  const CareerState *career_state, double now_s);
