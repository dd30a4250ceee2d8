/* The archive: how the rules reach stored commanders without touching a file.
 *
 * Reads answer at once, and need see only what has been committed: the game keeps a commander in
 * memory until their last change is safe. Writes go in batches, one at a time. A batch is all the
 * commanders who have changed, as of one tick, and is committed whole or not at all, so a canister
 * that one pilot dropped and another scooped is never stored in both holds. */
#pragma once

#include "common/rules/career/commander.h"
#include "proto/link/identity.h"
#include "server/world/pursuit.h"

/* How a commander who is not docked comes back into space. */
typedef enum {
    ENTRY_LAUNCH,  /* out of the station */
    ENTRY_ARRIVAL, /* out of hyperspace */
    ENTRY_RESUME,  /* just as they were */
    ENTRY_COUNT,
} Entry;

typedef struct {
    Entry entry;
    /* For ENTRY_RESUME only: */
    Pose pose; /* relative to the anchor */
    uint8_t speed, energy, fore_shield, aft_shield;
    Pursuit pursuit;
} Whereabouts;

/* A commander's row on the scoreboard. It stands still while they are scrambled. */
typedef struct {
    Registration registration;
    uint32_t points;
    int64_t wealth_tenths;
} LeaderboardRow;

typedef struct {
    PublicKey key;
    Commander commander;
    Whereabouts whereabouts;
    LeaderboardRow leaderboard_row;
} CommanderRecord;

typedef enum { LOAD_FOUND, LOAD_ABSENT, LOAD_FAILED } LoadResult;
typedef enum { COMMIT_PENDING, COMMIT_DONE, COMMIT_FAILED } CommitResult;
typedef enum { BEST_BY_POINTS, BEST_BY_WEALTH } BestOrder;

typedef struct {
    char name[NAME_SIZE];
    LeaderboardRow leaderboard_row;
} BestRow;

typedef struct {
    /* The game mends and checks what it loads. */
    LoadResult (*load)(void *context, const PublicKey *key, CommanderRecord *record, Error *error);
    /* Whether a commander with another key has this name, once both are folded. */
    bool (*name_taken)(void *context, const char *name, const PublicKey *key);
    bool (*registration_taken)(void *context, Registration registration);
    int (*count)(void *context);
    /* Fills `rows` from the scoreboard, best first and then by name, after leaving out `skip`.
     * Returns how many. They are fit to be sent, whatever the store held. */
    int (*best)(void *context, BestOrder order, int skip, BestRow *rows, int capacity);

    /* Starts to add or replace these, each with a key of its own. They stay untouched, and no
     * other batch is submitted, until `outcome` has given something other than COMMIT_PENDING. */
    void (*submit)(void *context, const CommanderRecord *records, int count);
    /* Asked once a tick while a batch is out. With `wait`, blocks until it is settled. */
    CommitResult (*outcome)(void *context, bool wait, Error *error);

    uint64_t universe_seed; /* drawn once and kept with the commanders: markets follow from it */
    void *context;
} CommanderStore;
