/* The post office, where a docked commander sends words, cash or cargo to any other. */
#pragma once

#include "server/modes/universe/career.h"

/* The career must have no pending change. */
void post_send(Career *career, const MsgPost *post);

void post_block(Career *career, MsgBlock block);
