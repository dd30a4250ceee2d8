/* What a galaxy event does in space: it sends each pilot outside the safe zone waves of raiders,
 * Thargoids or asteroids, and shares the points for each among those who damaged it. */
#pragma once

#include "server/modes/universe/career.h"

/* Once a tick, after the region's bubble has run. */
void event_site_run(Universe *universe, Region *region);
