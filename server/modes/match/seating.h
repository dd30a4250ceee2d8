/* Who sits where in a duel. Seats change hands only in the lobby. */
#pragma once

#include "server/modes/match/match.h"

void seating_join(Match *match, Player *player);
void seating_leave(Match *match, Player *player);

/* After a round: once the series is decided, its loser gives way to whoever is waiting. */
void seating_rotate(Match *match);

/* Each tick of the lobby: fills the seats, and unseats those who keep the queue waiting. */
void seating_settle(Match *match);

/* Nil all. */
void seating_new_series(Match *match);
