/* Whether a wingmate is taking part in a fight, and so is paid for it. Hitting something is not
 * required, because a beginner beside a veteran may never get the chance. They must be working the
 * controls, and have lately fired with an enemy somewhere near their sights. */
#pragma once

#include "server/world/bubble.h"

/* Once a beat, for a pilot's ship. */
void participation_beat(const Bubble *bubble, const Object *ship);

/* Call when a pilot's controls change. */
void participation_note_controls(Pilot *pilot);

/* Whether they have lately touched the controls at all. */
bool participation_steering(const Pilot *pilot);

bool participation_active(const Pilot *pilot);
