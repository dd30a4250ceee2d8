/* Telling everybody how a match stands: scores, phase, seats and kills. Each pilot gets their own
 * copy, and the audience one that is the same for all. */
#pragma once

#include "server/modes/match/match.h"

/* All that somebody needs who has just come. */
void standings_send(const Match *match, Player *player);

/* Once a tick. The bigger the crowd, the longer that changes wait to go out together. */
void standings_broadcast(Match *match);

/* `killer` may be NULL. */
void standings_announce_kill(Match *match, const RosterEntry *victim, const RosterEntry *killer,
                             const Blow *blow);
