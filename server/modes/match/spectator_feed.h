/* Passes a match's scenes and public messages to its spectators and to its recording. */
#pragma once

#include "server/modes/match/match.h"

/* Call these when a round has its ships in place, and when its ending is over or is cut short. */
void spectator_feed_begin_round(Match *match);
void spectator_feed_end_round(Match *match);

/* Call it once a tick, after that tick's scene has been published and its messages sent. */
void spectator_feed_tick(Match *match);

/* For a kill, or a part of the standings. */
void spectator_feed_send(Match *match, const Message *message);

/* Call it after any login. It also sends the standings. */
void spectator_feed_greet(Match *match, Player *player);

/* For a pilot who is waiting for a ship. */
void spectator_feed_set_viewpoint(const Match *match, Player *player);
