/* What a tournament's organiser can do to a match. Each command takes effect on the next tick, or
 * is refused with the reason. None of them is saved when the server stops. */
#pragma once

#include "server/modes/match/match.h"

/* For a round that is being played. Neither a voided nor a restarted round counts. */
bool organiser_pause(Match *match, bool paused, Error *error);
bool organiser_void(Match *match, Error *error);
bool organiser_restart(Match *match, Error *error);

/* A finished round has been voided in the store: its winner loses that win in the series. */
void organiser_void_result(Match *match, const PlayerResult *winner);

/* For a duel, between rounds. */

/* One set-up for both seats, which their holders cannot change. NULL unlocks them. */
bool organiser_lock(Match *match, const DuelSetup *setup, Error *error);

/* Keeps each seat for the pilot of that name or key, or with "" opens it to anybody. The series
 * starts again. */
bool organiser_seat(Match *match, const char *first, const char *second, Error *error);

/* The series starts again. */
bool organiser_best_of(Match *match, int rounds, Error *error);
