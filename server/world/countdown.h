/* The countdowns before a hyperspace jump, a galactic jump and self-destruct. Flight goes on
 * meanwhile. A jump's countdown ends in EVENT_COUNTDOWN_OVER, and self-destruct ends like any other
 * death. */
#pragma once

#include "server/world/bubble.h"

/* Returns false unless the pilot's ship is alive and has no countdown running. The caller must
 * check for the fuel or the drive. `destination` matters only to a hyperspace jump. */
bool countdown_start(Pilot *pilot, CountdownKind kind, uint8_t destination);

void countdown_cancel(Pilot *pilot);

/* Once a tick, for a ship that is alive. */
void countdown_run(Bubble *bubble, Object *ship);
