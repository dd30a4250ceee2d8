/* The MatchStore of a real server, and the voiding of a result that it has saved. */
#pragma once

#include "server/core/match_store.h"
#include "server/store/store.h"

/* The result lasts as long as the store. */
MatchStore sql_match_store(Store *store, const PublicKey *server);

typedef struct {
    int number; /* of the round, which must be the last one that counts */

    bool was_rated;
    PlayerResult first_place; /* as it was recorded; they may only have drawn */
    /* How many pilots no longer hold the rating that the round gave them, as after `delete`. Their
     * ratings are left alone. */
    int not_restored;
    char first_not_restored[NAME_SIZE];
} RoundVoiding;

/* Marks a saved round as void, and takes back what it did to the ratings. */
bool sql_match_store_void(Database *database, RoundVoiding *voiding, Error *error);

/* The table of the best invasions that had ended by `until_s`. */
bool sql_match_store_read_records(Database *database, int64_t until_s, MsgRecords *records,
                                  Error *error);
