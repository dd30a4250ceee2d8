/* The lists that a pilot can ask for: who is online, and the two scoreboards. */
#pragma once

#include "server/modes/universe/career.h"

void roll_send(const Career *asker, MsgAskRoll ask);
