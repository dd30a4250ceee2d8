/* Those who watch a match rather than fly in it: its scenes and news go to the gallery and the
 * recorder through here. */
#pragma once

#include "server/modes/match/match.h"

/* A round has its ships in place; its ending has run out, or it has been cut short. */
void spectator_feed_begin_round(Match *match);
void spectator_feed_end_round(Match *match);

/* Once a tick, after that tick's messages. `match->scene` is fresh if there is an arena. */
void spectator_feed_tick(Match *match);

/* A kill, or part of how the match stands. */
void spectator_feed_send(Match *match, const Message *message);

/* After any login. */
void spectator_feed_greet(Match *match, Player *player);

/* For a pilot who is waiting for a ship. */
void spectator_feed_set_viewpoint(const Match *match, Player *player);
