/* The combat demo: three ships fly in overhead and peel away, and then the clock runs until the
 * last of them has gone. Equal inputs give an equal fight. */
#pragma once

#include "server/modes/training/drill_state.h"
#include "server/snapshot/scene.h"

/* Before `tick` is run: makes the entrance. */
void demo_before_tick(DrillState *state, Object *ship, Tick tick);

/* After it: keeps the clock and finds the end. `ship` is NULL once it is lost. */
void demo_after_tick(DrillState *state, const Object *ship, const Scene *scene);
