/* Those who watch a match rather than fly in it: its scenes and news go to the gallery and the
 * recorder through here. */
#pragma once

#include "server/modes/match/match.h"

/* A round has its ships in place; its ending has run out, or it has been cut short. */
void audience_begin(Match *match);
void audience_end(Match *match);

/* Once a tick, after that tick's messages. `match->scene` is fresh if there is an arena. */
void audience_show(Match *match);

/* A kill, or part of how the match stands. */
void audience_tell(Match *match, const Message *message);

/* After any login. */
void audience_greet(Match *match, Player *player);

/* For a pilot who is waiting for a ship. */
void audience_aim(const Match *match, Player *player);
