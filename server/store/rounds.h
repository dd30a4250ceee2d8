/* The results of matches and the pilots' ratings, kept in the store. */
#pragma once

#include "server/game/annals.h"
#include "server/store/store.h"

typedef struct {
    int number;      /* from 1, in the order that they ended */
    int64_t ended_s; /* since 1970 */
    RoundResult result;
} RoundRow;

typedef struct {
    int round, place;
    Performance performance;
} PerformanceRow;

typedef struct {
    ServerMode mode;
    PublicKey key;
    char name[NAME_SIZE]; /* in their latest rated round */
    int rating, rounds, wins;
} RatingRow;

/* They last as long as the store. */
Annals rounds_annals(Store *store);

/* Reads the earliest round whose number is at least `first`. Returns 1, or 0 for none, or -1. */
int rounds_from(Store *store, int first, RoundRow *row, Problem *problem);

/* Each reads up to `capacity` rows and returns how many, or -1. */
int rounds_performances(Store *store, int round, PerformanceRow *rows, int capacity,
                        Problem *problem);
int rounds_best_rated(Store *store, ServerMode mode, RatingRow *rows, int capacity,
                      Problem *problem);
