/* Telling everybody how a match stands: scores, phase, seats and kills. Each pilot gets their own
 * copy, and the audience one that is the same for all. */
#pragma once

#include "server/modes/match/match.h"

/* All that somebody needs who has just come. */
void news_tell(const Match *match, Player *player);

/* Once a tick. The bigger the crowd, the longer that changes wait to go out together. */
void news_share(Match *match);

/* `killer` may be NULL. */
void news_of_kill(Match *match, const Entrant *victim, const Entrant *killer, const Blow *blow);
