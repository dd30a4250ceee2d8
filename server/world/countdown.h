/* The counts before a hyperspace jump, a galactic jump and self-destruct. Flight goes on meanwhile.
 * A jump's count ends in EVENT_COUNTDOWN_OVER; self-destruct's ends like any other death. */
#pragma once

#include "server/world/bubble.h"

/* False unless the pilot flies a sound ship with no count running. Whether they have the fuel or
 * the drive is for the caller to check. `destination` matters only to a hyperspace jump. */
bool countdown_start(Pilot *pilot, CountdownKind kind, uint8_t destination);

void countdown_cancel(Pilot *pilot);

/* Once a tick, for a ship that is alive. */
void countdown_run(Bubble *bubble, Object *ship);
