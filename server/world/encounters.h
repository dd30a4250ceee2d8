/* Random encounters. Each pilot has an encounter check about every 17 seconds, whose odds depend on
 * the government, their cargo and their legal record. Whatever it spawns appears ahead of that
 * pilot and targets them, but everybody can see it and fight it. */
#pragma once

#include "server/world/bubble.h"

enum { ENCOUNTER_SHIPS_MAX = 12 }; /* no check is made with this many on the scanner */

/* Once a beat. */
void encounters_run(Bubble *bubble);

/* Makes one encounter check for this pilot now. */
void encounters_check(Bubble *bubble, const Object *ship);

/* Called after an in-system jump. The next beat makes an encounter check, even if a recent attack
 * would have skipped it. */
void encounters_force_check(Pilot *pilot);
