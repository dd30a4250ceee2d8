/* The messages of duels, deathmatches and team games. Numbers 56 to 71 and 176 to 191. */
#pragma once

#include "common/base/name.h"
#include "common/rules/match/duel_setup.h"
#include "common/rules/match/team.h"
#include "proto/codec/wire.h"

#define MATCH_MESSAGES(X)                     \
    X(56, MATCH, match, MsgMatch)             \
    X(57, DUEL, duel, MsgDuel)                \
    X(176, READY, ready, MsgReady)            \
    X(177, DUEL_STEP, duel_step, MsgDuelStep) \
    X(178, DUEL_RANDOM, duel_random, MsgDuelRandom)

typedef enum {
    PHASE_CLOSED, /* nobody is here, or this game is not a match */
    PHASE_LOBBY,  /* a duel's set-up, or a warm-up that counts for nothing */
    PHASE_LAUNCH, /* the ships are in place, and wait for the tunnel to pass */
    PHASE_PLAY,
    PHASE_ENDING, /* the world keeps moving, but the controls do nothing */
    PHASE_COUNT,
} Phase;

typedef enum {
    ENDING_NONE,
    ENDING_DESTROYED,
    ENDING_SCORE,
    ENDING_TIME,
    ENDING_FORFEIT,
    ENDING_VOID, /* the organiser stopped it, and it counts for nothing */
    ENDING_COUNT,
} Ending;

/* One word in lower case, as scripts and exported results give them. */
const char *phase_name(Phase phase);
const char *ending_name(Ending ending);

typedef struct {
    Ending ending;
    char winner[NAME_SIZE]; /* a pilot or a team; empty for a draw */
} Verdict;

/* The state of the match. */
typedef struct {
    Phase phase;
    bool paused;
    uint32_t ticks_left;  /* in this phase; 0 when no clock is running */
    uint32_t score_limit; /* kills; 0 for none */
    uint32_t team_scores[TEAM_COUNT];
    uint16_t people, people_ready;
    Verdict verdict; /* of the last round, until the next begins */

    bool you_fly, you_ready, you_won;
    Team your_team;
} MsgMatch;

enum { BEST_OF_MAX = 99, RATING_MAX = 9999 };

typedef struct {
    char name[NAME_SIZE]; /* of whoever holds the seat or has it reserved, if anybody */
    bool held, away, ready;
    DuelSetup setup;
    uint32_t hits, damage; /* dealt in this round, or the last */
    uint8_t wins;          /* in this series */
    uint16_t rating;       /* 0 for none */
} DuelSeat;

/* The two seats of a duel, by team. */
typedef struct {
    DuelSeat seats[TEAM_COUNT];
    bool locked; /* the organiser has chosen for both */
    uint8_t best_of;
    uint16_t queue_length;
    uint16_t your_turn; /* the player's place in the queue, from 1; 0 if they are not in it */
} MsgDuel;

typedef struct {
    bool ready;
} MsgReady;

/* It is a step and not an absolute choice, so that quick presses on a slow link all count. */
typedef struct {
    Team seat;
    DuelOption option;
    int8_t step;
} MsgDuelStep;

/* Chooses the equipment of both seats at random. */
typedef struct {
    bool unused; /* C has no empty struct; it is not sent */
} MsgDuelRandom;

/* Whether the holder of seat `own` may change this. The server enforces it, and the screen
 * shows it. */
bool duel_may_change(const MsgDuel *duel, Team own, Team seat, DuelOption option);
