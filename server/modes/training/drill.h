/* A drill is one scene of the tutorial, or the combat demo.
 *
 * Drills are played in an ordinary universe, on the ordinary tick stages. A drill only issues a
 * commander, moves the ship, spawns objects before a tick and checks them after it. That overwrites
 * a career, so it needs the `universe.training` setting and a pilot who is alone on the server. */
#pragma once

#include "server/modes/training/drill_state.h"
#include "server/modes/universe/career.h"

extern const UniverseScenario training_scenario;

/* NULL until the pilot has asked for a drill. */
static inline DrillState *drill_state_of(const Career *career)
{
    return career->scenario_state;
}
