/* A cup's bracket: who meets whom, and who has won. A tie is one series of duels between two
 * entrants. The server keeps the bracket, and a client draws its copy with the same functions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/name.h"
#include "common/rules/match/team.h"

enum {
    ENTRANTS_MIN = 2,
    ENTRANTS_MAX = 64,
    ROUND_ROBIN_ENTRANTS_MAX = 16,
    TIES_MAX = ROUND_ROBIN_ENTRANTS_MAX * (ROUND_ROBIN_ENTRANTS_MAX - 1) / 2,
    CUP_BEST_OF_MAX = 9,
    NO_ENTRANT = ENTRANTS_MAX,
    NO_TIE = TIES_MAX,
};

/* These three are stored and sent by number. */
typedef enum { CUP_NONE, CUP_SIGNING_UP, CUP_PLAYING, CUP_FINISHED, CUP_STATE_COUNT } CupState;
typedef enum { CUP_KNOCKOUT, CUP_ROUND_ROBIN, CUP_FORMAT_COUNT } CupFormat;
typedef enum {
    TIE_OPEN,
    TIE_PLAYED,
    TIE_WALKOVER,
    TIE_AWARDED, /* by the organiser */
    TIE_BYE,
    TIE_OUTCOME_COUNT,
} TieOutcome;

extern const char *const CUP_FORMAT_KEYS[CUP_FORMAT_COUNT];
extern const char *const TIE_OUTCOME_KEYS[TIE_OUTCOME_COUNT];

typedef struct {
    uint8_t stage;                /* from 0; a knock-out's last is its final */
    uint8_t entrants[TEAM_COUNT]; /* by seat; NO_ENTRANT until it is known */
    uint8_t wins[TEAM_COUNT];
    uint8_t outcome; /* a TieOutcome */
    uint8_t winner;  /* an entrant, or NO_ENTRANT */
} Tie;

/* All zeros is no cup. */
typedef struct {
    CupState state;
    CupFormat format;
    int best_of;
    int entrant_count; /* numbered in the order of seeding, the best first */
    int tie_count;
    Tie ties[TIES_MAX]; /* in the order of their stages */
} Bracket;

typedef char EntrantNames[ENTRANTS_MAX][NAME_SIZE];

int bracket_entrants_max(CupFormat format);

/* Makes the ties for the bracket's format and entrants, and starts play. */
void bracket_draw(Bracket *bracket);

static inline bool tie_is_playable(const Tie *tie)
{
    return tie->outcome == TIE_OPEN && tie->entrants[TEAM_CYAN] != NO_ENTRANT &&
           tie->entrants[TEAM_GOLD] != NO_ENTRANT;
}

/* Settles a tie, or with TIE_OPEN reopens it. Later ties that no longer have the right entrants
 * lose their results. `winner` may be NO_TEAM only in a round robin, or for TIE_OPEN. */
void bracket_settle(Bracket *bracket, int tie, TieOutcome outcome, Team winner);

/* Counts a round for that seat, and settles the tie if that is enough. */
void bracket_add_win(Bracket *bracket, int tie, Team winner);

typedef struct {
    int entrant;
    int ties_won, ties_lost, round_lead;
} Standing;

/* A round robin's table: by ties won, then by lead in rounds, and then by seed. Two who are alone
 * in being level on the first two are separated by their own tie. */
void bracket_standings(const Bracket *bracket, Standing standings[ENTRANTS_MAX]);

/* NO_ENTRANT until the cup has finished. */
int bracket_champion(const Bracket *bracket);

typedef struct {
    char text[24];
} StageName;

/* Such as "Semi-final" or "Stage 2". */
StageName bracket_stage_name(const Bracket *bracket, int stage);
