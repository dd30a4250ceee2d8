/* The interface through which a match keeps results and ratings. See store_request.h for how its
 * requests work, and server/store/sql_match_store.c for the real implementation. */
#pragma once

#include "common/rules/match/mode.h"
#include "proto/link/identity.h"
#include "proto/messages/match.h"
#include "proto/messages/objectives.h"
#include "server/core/cup_record.h"
#include "server/core/settings.h"
#include "server/core/store_request.h"

/* A round records the pilots who were there at its end, and up to as many who left early. */
enum { LEAVERS_MAX = PILOTS_MAX, ROUND_PILOTS_MAX = PILOTS_MAX + LEAVERS_MAX };

/* One pilot's part in a round. */
typedef struct {
    PublicKey key; /* all zeros for an AI pilot */
    char name[NAME_SIZE];
    bool bot, won;
    Team team;
    uint32_t kills, deaths, hits, damage;
    int rating_before, rating_after; /* both 0 unless the round is rated */
} PlayerResult;

typedef struct {
    ServerMode mode;
    Verdict verdict;
    bool rated;
    int seconds;
    uint32_t waves;                      /* beaten, in an invasion */
    char recording[RECORDING_NAME_SIZE]; /* empty if it has none */
} RoundResult;

/* Reads one pilot's rating. Each mode has its own ratings. */
typedef struct {
    StoreRequest request;
    ServerMode mode;
    PublicKey key;

    int rating; /* 0 if they have none */
} RatingQuery;

typedef struct RoundSave RoundSave;

/* Saves a round, together with the ratings that follow from it. One that failed may be sent again.
 */
struct RoundSave {
    StoreRequest request;
    RoundResult result;
    int64_t ended_s;      /* since 1970 */
    PlayerResult *pilots; /* in the order of the scoreboard */
    int count;
    CupRecord *cup;   /* as this round leaves it, or NULL; saved in the same transaction */
    PublicKey server; /* whose cup that is */
    int finishers;    /* how many come before those who left early */
    /* For a rated round, the store sets each `rating_before` (0 for none) and then calls this to
     * get each `rating_after`. That happens in the transaction, on any thread, so the ratings that
     * are replaced are always the current ones. */
    void (*rate)(RoundSave *round);

    int number; /* 0 until the store gives it one */
};

/* Loads or saves a server's cup. Saving one that is older than the store's does nothing. */
typedef struct {
    StoreRequest request;
    PublicKey server;
    CupRecord record;
} CupTransfer;

/* Reads the best invasions in which a person flew. */
typedef struct {
    StoreRequest request;
    MsgRecords records;
} RecordsQuery;

/* If it is all zeros, nothing is kept and no round is rated. */
typedef struct {
    void (*read_rating)(void *context, RatingQuery *query);
    void (*save_round)(void *context, RoundSave *round);
    StorePoll *poll;
    void *context;
    void (*load_cup)(void *context, CupTransfer *load);
    void (*save_cup)(void *context, CupTransfer *save);
    void (*read_records)(void *context, RecordsQuery *query);
    PublicKey server; /* this one, for the requests that name it */
} MatchStore;
