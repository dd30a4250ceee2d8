/* Everybody against everybody, joined in progress, with respawns and a count of kills. AI pilots
 * fill the empty places while anybody is there, and it all starts afresh once nobody is. */
#pragma once

#include "server/game/mode.h"

extern const Mode deathmatch_mode;
