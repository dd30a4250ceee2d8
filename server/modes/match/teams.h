/* Hooks for any kind of match that Cyan plays against Gold. People get the team that they pick if
 * it has room, and are otherwise shared out evenly. AI pilots make up any difference. */
#pragma once

#include "server/modes/match/respawn.h"

#define TEAM_RULES                                                        \
    RESPAWN_RULES, .picks_teams = true, .before_tick = teams_before_tick, \
                   .choose_team = teams_choose

void teams_before_tick(Match *match);

/* Gives a newcomer a team, or moves a pilot who has asked for it or whose team is too big. It is
 * called only for a pilot who has no ship, so nobody changes sides in the middle of a fight. */
void teams_choose(Match *match, RosterEntry *entry);

/* Marks that team's pilots as winners. */
Verdict teams_award(Match *match, Team winner, Ending ending);
