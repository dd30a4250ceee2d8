/* Entering a cup, and what its organiser can do to it. A refusal changes nothing. */
#pragma once

#include "server/modes/match/cup.h"

/* `entrants` are names or keys in the order of seeding, ending with NULL. With none, pilots sign up
 * first. It replaces a cup that has finished. */
bool cup_create(Match *match, CupFormat format, int best_of, char *const *entrants, Error *error);

/* Ends the sign-up early. */
bool cup_close_sign_up(Match *match, Error *error);

bool cup_cancel(Match *match, Error *error);

/* Gives a tie, counted from 0, to the entrant of that name. With NULL it is played again. */
bool cup_correct(Match *match, int tie, const char *winner, Error *error);

/* A pilot's own request, which is ignored unless the sign-up is open. */
void cup_sign_up(Match *match, Player *player, bool entering);
