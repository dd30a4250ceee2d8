/* A pilot's ship meeting the station: a warning while there is time, then the dock or a bounce. */
#pragma once

#include "server/world/bubble.h"

/* Once a tick, for a ship that is alive in a system. If it docks, it leaves the bubble. */
void docking_run(Bubble *bubble, Object *ship);
