/* The duel: two seats, and a queue of pilots who wait for one.
 *
 * Each seat is always an entrant. A person may hold it, and either they or an AI pilot fly it.
 * A series of rounds is played until one seat has won most of them; then the loser gives way to
 * the queue. seating.c settles who sits where, and duel.c is the round itself. */
#pragma once

#include "server/modes/match/roster.h"

typedef struct Match Match;
typedef struct Format Format;

/* The only pilot who may have a seat. Anybody can take a name that is not in use, so a booking
 * passes from the name to the key of the first to sit under it. */
typedef struct {
    char name[NAME_SIZE];               /* empty when the seat is open to all */
    char folded_name[FOLDED_NAME_SIZE]; /* a whole queue is compared with it on every tick */
    bool keyed;
    PublicKey key;
} Reservation;

typedef struct {
    RosterEntry *entry;
    DuelSetup setup;
    Reservation reservation;
    bool away;       /* its holder's link is down */
    int hits_to_win; /* in this round; 0 when only survival wins */
    int wins;        /* in this series */
} SeatState;

/* Starts as all zeros. */
typedef struct {
    SeatState seats[TEAM_COUNT];
    Player *queue[PILOTS_MAX];
    int queue_length;
    bool locked;
    DuelSetup locked_setup;
    int best_of;            /* the organiser's; 0 leaves it to the settings */
    double terms_full_at_s; /* the state of a rate limit */
} Duel;

extern const Format duel_format;

/* A change to the set-up, from somebody who holds a seat. */
void duel_request(Match *match, const RosterEntry *entry, const Message *message);

/* For somebody with that place in the queue: from 1, or 0 if they are not in it. */
MsgDuel duel_describe(const Match *match, int turn);

int duel_best_of(const Match *match);

/* The terms have changed, so both seats must agree to them afresh. */
void duel_unready(Match *match);
