/* A match: round after round in an arena. This is the part that every kind of match shares.
 *
 *     closed -> lobby -> launch -> play -> ending -> lobby ...
 *
 * It runs the phases and their clock, ticks the arena and keeps the scores. A MatchRules table
 * supplies whatever differs between kinds. A phase with nothing to wait for passes within the same
 * tick, which is why a plain deathmatch seems to have no lobby. Each round has a new arena, and the
 * match closes when the last player has gone. */
#pragma once

#include "server/modes/match/arena.h"
#include "server/modes/match/match_rules.h"
#include "server/spectate/recorder.h"

/* Rounds that have ended but are not yet committed, oldest first. results.c looks after them. */
typedef struct {
    RoundSave **rounds;
    int count, capacity;
    bool saving;  /* the store has the oldest */
    bool failing; /* the last attempt failed */
    Tick retry_tick;
} UnsavedRounds;

typedef struct Cup Cup;

struct Match {
    Game *game;
    ServerMode next_mode; /* the game's own, unless a change is planned */
    int rotation_place;
    Cup *cup;
    const MatchRules *rules;
    void *state; /* belongs to the rules */

    Phase phase;
    bool paused;
    int ticks_left; /* on the phase's clock; 0 when it has none, or it has run out */
    bool time_up;
    int limit_ticks, ticks_played; /* of this round */
    bool bots_flew;                /* in this round, which makes it unrated */
    Verdict verdict;

    Bubble *arena; /* NULL while closed, and in a lobby that has no warm-up */
    Scenery scenery;
    Scene scene; /* of the arena's latest tick */
    Roster roster;
    PlayerResult leavers[LEAVERS_MAX]; /* who fought in this round and left it, in that order */
    int leaver_count;
    UnsavedRounds unsaved;
    uint32_t team_scores[TEAM_COUNT];
    MsgRecords records; /* as last read from the store */
    Recorder recorder;
    bool recording_due;

    bool standings_changed; /* they will be sent when their rate limit allows */
    bool standings_urgent;  /* they will be sent on this tick */
    Tick standings_sent;
    Readiness readiness; /* as last sent */
};

extern const Mode match_mode;

/* NULL when the game is not a match. */
Match *match_of(const Game *game);

static inline bool match_in_round(const Match *match)
{
    return match->phase == PHASE_LAUNCH || match->phase == PHASE_PLAY;
}

/* Closes the match, and starts it in another mode with nobody on the roster. */
void match_set_rules(Match *match, ServerMode mode);

/* A line of text for everybody, which any client can show. */
void match_announce(Match *match, const char *format, ...) PRINTF_LIKE(2);

/* Without its name. */
Ward ward_of(const Object *object, int strength, int full_strength);

/* Replaces the arena and every ship in it. */
void match_open_arena(Match *match, int protection_seconds);

/* Sets the phase's clock. 0 stops it. */
void match_set_clock(Match *match, int ticks);

/* These end the round without counting it. The first goes on to the ending and the lobby, and the
 * second starts the round again at once. */
void match_void(Match *match);
void match_restart(Match *match);

/* For a round that is won on score: ENDING_SCORE once `best_score` reaches a limit other than 0,
 * ENDING_TIME when the clock has run out, and otherwise ENDING_NONE. */
Ending match_ending(const Match *match, uint32_t best_score, uint32_t score_limit);

/* `winner` is NULL for a draw. */
Verdict verdict_for(Ending ending, const char *winner);
