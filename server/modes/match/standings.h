/* Sends everybody the state of a match: scores, phase and kills. Each pilot gets their own copy,
 * and spectators and the recording share one. */
#pragma once

#include "server/modes/match/match.h"

/* Everything that a player needs after logging in. */
void standings_send(const Match *match, Player *player);

/* Call it once a tick. Changes are batched, for longer in a bigger crowd. */
void standings_broadcast(Match *match);

/* `killer` may be NULL. */
void standings_announce_kill(Match *match, const RosterEntry *victim, const RosterEntry *killer,
                             const Blow *blow);
