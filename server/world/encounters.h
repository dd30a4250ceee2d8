/* Who turns up. Each pilot has their own roll, about every 17 seconds, judged on the government,
 * their cargo and their record. What it brings appears ahead of them and is after them, but it is
 * there for everybody. */
#pragma once

#include "server/world/bubble.h"

enum { ENCOUNTER_SHIPS_MAX = 12 }; /* with so many in scanner range, there is no roll */

/* Once a beat. */
void encounters_run(Bubble *bubble);

/* One roll, now. */
void encounters_check(Bubble *bubble, const Object *ship);

/* After an in-system jump: the next beat brings a roll, with no lull left over from the last. */
void encounters_force_check(Pilot *pilot);
