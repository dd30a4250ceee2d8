/* A fight for kills, joined in progress and with respawns: everybody against everybody, or team
 * against team. AI pilots fill the empty places. */
#pragma once

#include "server/modes/match/match.h"

extern const Format deathmatch_format;

/* The kills that win it for a pilot or a team; 0 for no limit. */
uint32_t deathmatch_score_limit(const Match *match);
