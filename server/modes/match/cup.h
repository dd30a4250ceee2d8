/* Runs a cup on a duel: seats each tie, gives walkovers, and keeps the bracket in the store.
 *
 * Changes are made to `live`, and each becomes `saved` once it has been committed. `live` is never
 * shown. cup_organiser.h has the commands. */
#pragma once

#include "server/modes/match/match.h"

struct Cup {
    CupRecord live, saved;
    CupRecord published; /* `saved`, once the spectators' delay has passed */
    Tick publish_tick;
    Error load_error; /* empty unless the stored cup could not be read */
    bool saving;
    Tick retry_tick;

    int seated_tie;     /* NO_TIE when there is none, as always outside a duel */
    int wait_ticks;     /* left for signing up, or for the seated pair to come and be ready */
    bool broadcast_due; /* what is shown has changed */
    Tick broadcast_tick;
};

/* Whether ties are being played. */
bool cup_is_running(const Game *game);

/* Reads the stored cup, and waits for it. */
Cup *cup_open(Match *match);

/* Call it each tick, before the phase moves on. */
void cup_tick(Match *match);

/* Call it after changing `live`. */
void cup_note_change(Cup *cup);

/* Starts saving `live` if it has changed. */
void cup_save(Match *match);

static inline bool cup_is_saved(const Cup *cup)
{
    return cup->saved.revision == cup->live.revision;
}

/* Whether a duel must not start, because the next tie has yet to be seated. */
bool cup_delays_round(const Match *match);

/* A round has its verdict. Returns whether it counted towards the cup. */
bool cup_count_round(Match *match);

/* The organiser has locked or unlocked the duel's loadout, which then lasts for the cup. */
void cup_follow_lock(Match *match);

/* A result has been voided. If a seat has lost a win by that, so does the seated tie. */
void cup_follow_voiding(Match *match);

/* A pilot has logged in. An entrant who was given by name belongs to their key from now on. */
void cup_recognise(Match *match, const Player *player);

/* Closes the sign-up and makes the draw. */
void cup_begin_play(Match *match);

/* Opens the seats again, so that the next tie is chosen afresh. */
void cup_unseat(Match *match);

/* The entrant who has this key, or NO_ENTRANT. */
int cup_entrant_of(const CupRecord *record, const PublicKey *key);
