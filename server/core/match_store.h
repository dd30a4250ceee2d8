/* The match store: how a match keeps results and ratings without touching a file. */
#pragma once

#include "common/rules/match/mode.h"
#include "proto/link/identity.h"
#include "proto/messages/match.h"
#include "server/core/settings.h"

/* Those who were there at the end, and as many again who left early. */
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
} RoundResult;

/* All zeros keeps nothing, and then no round is rated. */
typedef struct {
    /* Each mode has its own ratings. 0 for a pilot who has none. */
    int (*rating)(void *context, ServerMode mode, const PublicKey *key);
    /* The performances are in the order of the scoreboard. It waits for the disk, once a
     * round, so that nobody hears of a result that a crash could take back. */
    void (*keep)(void *context, const RoundResult *result, const PlayerResult *player_results,
                 int count);
    void *context;
} MatchStore;
