/* Regions are made when their first pilot arrives, and freed when their last has gone. */
#pragma once

#include "server/modes/universe/career.h"

/* Puts the career in the region of its commander's system, creating the region if need be. */
void regions_enter(Career *career);

/* Takes their ship out of space, if it is there. A wreck stays to be seen. */
void regions_leave(Career *career);

/* Runs every bubble for a tick, unless the universe is paused, and publishes its scene. */
void regions_run(Universe *universe, Tick tick);

/* Frees the regions that have no pilots. Viewpoints may point into them, so set those again
 * afterwards. */
void regions_free_empty(Universe *universe);
