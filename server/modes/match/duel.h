/* The duel: two seats, and a queue of pilots who wait for one.
 *
 * Each seat is always on the roster. A player may hold it, and either they or an AI pilot fly its
 * ship. Rounds are played until one seat has won the series; then the loser gives way to the queue.
 * duel_seats.c decides who sits where, and duel.c runs the round. */
#pragma once

#include "server/modes/match/match.h"

/* Keeps a seat for one pilot. */
typedef struct {
    Entrant pilot;                      /* its name is empty when the seat is open to all */
    char folded_name[FOLDED_NAME_SIZE]; /* cached, since the whole queue is checked on every tick */
} Reservation;

typedef struct {
    RosterEntry *entry;
    DuelSetup setup;
    Reservation reservation;
    bool away;       /* its holder is disconnected */
    int hits_to_win; /* in this round; 0 when only survival wins */
    int wins;        /* in this series */
} SeatState;

/* A duel's `match->state`. */
typedef struct {
    SeatState seats[TEAM_COUNT];
    Player *queue[PILOTS_MAX];
    int queue_length;
    bool locked; /* the organiser has chosen `locked_setup` for both seats */
    DuelSetup locked_setup;
    int best_of;                    /* the organiser's choice; 0 leaves it to the settings */
    double setup_changes_full_at_s; /* the state of a rate limit */
} Duel;

/* The match must be a duel. */
Duel *duel_of(const Match *match);

int duel_best_of(const Match *match);

/* The set-up has changed, so both seats must say again that they are ready. */
void duel_unready(Match *match);
