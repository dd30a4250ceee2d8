/* Those who watch a match rather than fly in it. All that reaches them passes through here. */
#pragma once

#include "server/match/match.h"

/* A round has its ships in place; its ending has run out, or it has been cut short. */
void audience_begin(Match *match);
void audience_end(Match *match);

/* Once a tick, after that tick's messages. `match->scene` is fresh if there is an arena. */
void audience_show(Match *match);

/* A kill, or part of how the match stands. */
void audience_tell(Match *match, const Message *message);

/* After a spectator's login. */
void audience_greet(Match *match, Guest *guest);

/* These two also serve pilots who are queueing or waiting for a ship. */
void audience_request(Match *match, Guest *guest, const Message *message);
void audience_aim(Match *match, Guest *guest);
