/* Docking. A pilot is warned about a bad approach, and on contact either docks or bounces off. */
#pragma once

#include "server/world/bubble.h"

/* Once a tick, for a ship that is alive in a system. If it docks, it leaves the bubble. */
void docking_run(Bubble *bubble, Object *ship);
