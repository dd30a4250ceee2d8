/* A match: round after round in an arena. This is the core that every kind shares.
 *
 *     closed -> lobby -> launch -> play -> ending -> lobby ...
 *
 * The core runs the phases and their clock, ticks the arena and keeps the tally. A Format supplies
 * what differs: who flies, where they start, and who has won. A phase with nothing to wait for
 * passes within the tick, which is how a plain deathmatch comes to have no lobby. Each round has an
 * arena of its own, and it all closes once nobody is here. */
#pragma once

#include "server/modes/match/duel.h"
#include "server/modes/match/roster.h"
#include "server/spectate/recorder.h"

typedef struct Format {
    int launch_ticks, ending_ticks;

    /* Pilots only; spectators are the core's affair. */
    void (*join)(Match *match, Player *player);
    void (*leave)(Match *match, Player *player);

    /* Nobody is here: as the server starts, and each time that it empties. */
    void (*rest)(Match *match);
    /* The lobby has opened. */
    void (*open_lobby)(Match *match);
    /* Before each tick: settles who flies. */
    void (*muster)(Match *match);
    /* Each tick of the lobby: whether the round may begin. */
    bool (*may_begin)(Match *match);
    /* Opens the round's arena and puts the ships in it. Returns the time limit in seconds, or 0. */
    int (*launch)(Match *match);
    /* After each tick of play: whether the round is over. It marks the winners' tallies. */
    Verdict (*judge)(Match *match);
} Format;

struct Match {
    Game *game;
    const Format *format;
    Phase phase;
    bool paused;
    int ticks_left; /* on the phase's clock; 0 when it has none, or it has run out */
    bool time_up;
    int limit_ticks, ticks_played; /* of this round */
    bool bots_flew;                /* which makes it unrated */
    Verdict verdict;

    Bubble *arena; /* NULL while closed, and in a duel's set-up */
    Scene scene;   /* of the arena's latest tick */
    Roster roster;
    PlayerResult leavers[LEAVERS_MAX]; /* who fought in this round and left it, in that order */
    int leaver_count;
    uint32_t team_scores[TEAM_COUNT];
    Duel duel;
    Recorder recorder;
    bool recording_due;

    bool changed, urgent; /* there is news; it cannot wait its turn */
    Tick standings_sent;
    Readiness readiness; /* as last told */
};

extern const Mode match_mode;

/* NULL when the game is not a match. */
Match *match_of(const Game *game);

static inline bool match_is(const Match *match, ServerMode mode)
{
    return match->game->settings->server.mode == mode;
}

static inline bool match_in_round(const Match *match)
{
    return match->phase == PHASE_LAUNCH || match->phase == PHASE_PLAY;
}

/* Replaces the arena, ships and all. */
void match_open_arena(Match *match, int protection_seconds);

/* 0 stops it. */
void match_set_clock(Match *match, int ticks);

/* For an organiser, during a round. Neither counts it: one goes on to the lobby, and the other
 * plays it again at once. */
void match_void(Match *match);
void match_restart(Match *match);

/* `winner` is NULL for a draw. */
Verdict verdict_for(Ending ending, const char *winner);
