/* The lists that a pilot can ask for: who is online, and the two leaderboards. */
#pragma once

#include "server/modes/universe/career.h"

/* A leaderboard comes from the store, so it is sent later. Until then `awaits_leaderboard` is set,
 * and the pilot must not be served another list. */
void commander_lists_send(Career *asker, MsgAskCommanderList ask);
