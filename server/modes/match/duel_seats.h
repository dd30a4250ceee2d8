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

/* Keeps each seat for that pilot, or opens it if the name is empty. The series starts again. */
void duel_seats_reserve(Match *match, const Entrant pilots[TEAM_COUNT]);

/* From a name or a key, as an organiser types it. */
bool entrant_read(Entrant *entrant, const char *typed, Error *error);
Entrant entrant_of_player(const Player *player);
