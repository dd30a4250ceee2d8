/* What a tournament's organiser can do to a match. Each takes effect on the next tick, or is
 * refused with the reason. None of it outlasts the server's run. */
#pragma once

#include "server/match/match.h"

/* For a round that is being played. Neither a voided nor a restarted round counts. */
bool organiser_pause(Match *match, bool paused, Problem *problem);
bool organiser_void(Match *match, Problem *problem);
bool organiser_restart(Match *match, Problem *problem);

/* A finished round has been voided in the store: its winner loses that win in the series. */
void organiser_take_back(Match *match, const Performance *winner);

/* For a duel, between rounds. */

/* One set-up for both seats, which their holders cannot change. NULL unlocks them. */
bool organiser_lock(Match *match, const DuelSetup *setup, Problem *problem);

/* Keeps each seat for the pilot of that name or key, or with "" opens it to anybody. The series
 * starts afresh. */
bool organiser_seat(Match *match, const char *first, const char *second, Problem *problem);

/* The series starts afresh. */
bool organiser_best_of(Match *match, int rounds, Problem *problem);
