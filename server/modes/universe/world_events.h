/* Turns what the world reports into moves, saves and messages. */
#pragma once

#include "server/modes/universe/career.h"

/* For each event of the region's newest scene. */
void world_events_apply(Universe *universe, const Region *region);
