/* Turns the simulation's events into travel, saves and messages. */
#pragma once

#include "server/modes/universe/career.h"

/* For each event of the region's newest scene. */
void world_events_apply(Universe *universe, const Region *region);
