/* Regions are made when their first pilot arrives, and freed when their last has gone. */
#pragma once

#include "server/modes/universe/career.h"

/* The region that the commander is in, made if need be. They count as in it until they leave. */
void regions_enter(Career *career);

/* Takes their ship out of space, if it is there. A wreck stays to be seen. */
void regions_leave(Career *career);

/* Runs every bubble for a tick, unless the universe is paused, and publishes its scene. */
void regions_run(Universe *universe, Tick tick);

/* Viewpoints must be set again afterwards. */
void regions_free_empty(Universe *universe);
