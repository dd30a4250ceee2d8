/* Keeping two teams even. People are shared out first, and AI pilots make up the difference. */
#pragma once

#include "server/modes/match/match.h"

/* Gives a newcomer a team, or moves somebody whose team is too big. For a pilot who is between
 * ships: nobody changes sides in the middle of a fight. */
void teams_balance(Match *match, RosterEntry *entry);

/* AI pilots do not wait to be shot down: any that a team has too many of leave for the other. */
void teams_move_bots(Match *match);

/* For the team with more kills. */
Verdict teams_verdict(Match *match, Ending ending);
