/* All that is stored of a cup. A server keeps its latest. */
#pragma once

#include "common/rules/match/bracket.h"
#include "common/rules/match/duel_setup.h"
#include "proto/link/identity.h"
#include "proto/messages/watch.h"

/* A pilot for whom a place is kept. Anybody can log in under a name that is not in use, so one who
 * is given by name becomes a key as soon as they have come. */
typedef struct {
    char name[NAME_SIZE];
    bool keyed;
    PublicKey key;
} Entrant;

typedef struct {
    int64_t revision;  /* rises with each change, and from one cup to the next */
    int64_t started_s; /* since 1970 */
    Bracket bracket;
    Entrant entrants[ENTRANTS_MAX];
    bool locked; /* every tie is flown with `locked_setup` */
    DuelSetup locked_setup;
    /* Of each tie's rounds that were won, in order. A name is empty if the round has none. */
    char recordings[TIES_MAX][CUP_BEST_OF_MAX][RECORDING_NAME_SIZE];
} CupRecord;
