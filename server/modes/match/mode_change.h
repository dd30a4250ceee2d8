/* Changes the kind of match between rounds, on request or by rotation. Nobody is disconnected: each
 * pilot leaves the old rules and joins the new. */
#pragma once

#include "server/modes/match/match.h"

/* The change is made at once if no round is being played, and otherwise when that one is over. */
bool mode_change_request(Match *match, ServerMode mode, Error *error);

/* Call it when a round has ended. It plans the rotation's next mode, unless a change is planned. */
void mode_change_rotate(Match *match);

/* Makes the planned change, if there is one. No round may be under way. */
void mode_change_apply(Match *match);
