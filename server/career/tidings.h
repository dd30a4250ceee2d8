/* Turns what the world reports into moves, saves and messages. */
#pragma once

#include "server/career/career.h"

/* For each event of the region's newest scene. */
void tidings_hear(Universe *universe, const Region *region);
