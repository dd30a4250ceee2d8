/* The combat demo: three ships fly in overhead and peel away, and then the clock runs until the
 * last of them has gone. Equal inputs give an equal fight. */
#pragma once

#include "server/modes/training/drill_state.h"
#include "server/snapshot/scene.h"

/* Runs the scripted entrance of the three ships. */
void demo_before_tick(DrillState *state, Object *ship, Tick tick);

/* Updates the clock and detects the end of the demo. `ship` is NULL once it is lost. */
void demo_after_tick(DrillState *state, const Object *ship, const Scene *scene);
