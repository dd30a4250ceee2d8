/* The results of matches and the pilots' ratings, kept in the store. */
#pragma once

#include "server/core/match_store.h"
#include "server/store/store.h"

typedef struct {
    int number;      /* from 1, in the order that they ended */
    int64_t ended_s; /* since 1970 */
    RoundResult result;
} RoundRow;

typedef struct {
    int round, place;
    PlayerResult player_result;
} PlayerResultRow;

typedef struct {
    ServerMode mode;
    PublicKey key;
    char name[NAME_SIZE]; /* in their latest rated round */
    int rating, rounds, wins;
} RatingRow;

/* One pilot's, in the modes in which they have one. */
typedef struct {
    RatingRow rows[MODE_COUNT];
    int count;
} Ratings;

bool rounds_ratings_of(Store *store, const PublicKey *key, Ratings *ratings, Error *error);

/* For store_commit_now. */
RowChange rounds_rating_change(const RatingRow *row, bool deleted);

/* They last as long as the store. */
MatchStore rounds_match_store(Store *store);

/* Makes the last round that counts, which must have this number, a void one, and takes back what it
 * did to the ratings. `winner` is its first pilot as they were recorded, who may only have drawn.
 */
bool rounds_void(Store *store, int number, PlayerResult *winner, Error *error);

/* Reads the earliest round whose number is at least `first`. Returns 1, or 0 for none, or -1. */
int rounds_from(Store *store, int first, RoundRow *row, Error *error);

/* Each reads up to `capacity` rows and returns how many, or -1. */
int rounds_player_results(Store *store, int round, PlayerResultRow *rows, int capacity,
                          Error *error);
int rounds_best_rated(Store *store, ServerMode mode, RatingRow *rows, int capacity, Error *error);
/* A row for each key that is rated under that name, since a match reserves no names. */
int rounds_rated_as(Store *store, const char *name, RatingRow *rows, int capacity, Error *error);
