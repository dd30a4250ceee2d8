/* The tables of rounds, of each pilot's result in a round, and of ratings. Functions that return a
 * number of rows return -1 on failure. */
#pragma once

#include "server/core/match_store.h"
#include "server/store/database.h"

typedef struct {
    int number;      /* from 1, in the order that they ended */
    int64_t ended_s; /* since 1970 */
    RoundResult result;
} RoundRow;

typedef struct {
    int round, place;
    PlayerResult result;
} PlayerResultRow;

typedef struct {
    ServerMode mode;
    PublicKey key;
    char name[NAME_SIZE]; /* as of their latest rated round */
    int rating, rounds, wins;
} RatingRow;

/* Each reads one round, if there is one: the earliest whose number is at least `first`, the latest,
 * and the latest that is not void. */
int round_table_next(Database *database, int first, RoundRow *row, Error *error);
int round_table_last(Database *database, RoundRow *row, Error *error);
int round_table_last_counted(Database *database, RoundRow *row, Error *error);

/* The latest round whose number is below `number`, if there is one. */
int round_table_before(Database *database, int number, RoundRow *row, Error *error);

/* Those that were fought to the end by `until_s`, with a person in them: most waves first, and then
 * longest. */
int round_table_best_invasions(Database *database, int64_t until_s, RoundRow *rows, int capacity,
                               Error *error);

bool round_table_put(Database *database, const RoundRow *row, Error *error);

/* One round's, in order of place. */
int result_table_read(Database *database, int round, PlayerResultRow *rows, int capacity,
                      Error *error);

bool result_table_put(Database *database, const PlayerResultRow *row, Error *error);

/* Credits all of one key's past results to another. */
bool result_table_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                             Error *error);

/* A pilot who is not rated in that mode gets a row with no rounds and a rating of 0. */
bool rating_table_load(Database *database, ServerMode mode, const PublicKey *key, RatingRow *row,
                       Error *error);

/* One row for each mode in which the key is rated. */
int rating_table_of_key(Database *database, const PublicKey *key, RatingRow rows[MODE_COUNT],
                        Error *error);

/* Ignores the case of ASCII letters. A match reserves no names, so several keys may share one. */
int rating_table_of_name(Database *database, const char *name, RatingRow *rows, int capacity,
                         Error *error);

/* Highest first. */
int rating_table_best(Database *database, ServerMode mode, RatingRow *rows, int capacity,
                      Error *error);

bool rating_table_put(Database *database, const RatingRow *row, Error *error);
bool rating_table_delete(Database *database, const RatingRow *row, Error *error);
