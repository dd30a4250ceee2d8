/* Who sits where in a duel. Seats change hands only in the lobby. */
#pragma once

#include "server/modes/match/duel.h"

void duel_seats_join(Match *match, Player *player);
void duel_seats_leave(Match *match, Player *player);

/* After a round: once the series is decided, its loser gives way to whoever is waiting. */
void duel_seats_rotate(Match *match);

/* Each tick of the lobby: fills the seats, and unseats those who keep the queue waiting. */
void duel_seats_fill(Match *match);

/* Resets both seats' wins. */
void duel_new_series(Match *match);
