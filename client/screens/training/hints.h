/* Hints: each comes once in a player's life, on the first occasion that calls for it. */
#pragma once

#include "client/app/logbook.h"
#include "client/net/sky.h"
#include "client/screens/training/instruction.h"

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
} HintBoard;

/* Takes an old hint down, and puts up one that is due and has no bit in `*seen`. Returns true, and
 * sets its bit, if it has. `sky` is NULL in a station. */
bool hints_run(HintBoard *board, int *seen, const Sky *sky, const Logbook *logbook, double now_s);
