/* The in-system jump: a leap straight ahead that moves one ship and nothing else. It stops short of
 * planet, sun and station. A pilot who has set a course jumps as course.h says instead. */
#pragma once

#include "server/world/bubble.h"

/* Why the ship cannot jump just now, or NOTICE_NONE. */
Notice jump_refusal(const Bubble *bubble, const Object *ship);

/* Each of these jumps, or tells the pilot why not and returns false. For half a second after a jump
 * they fail with no notice. */
bool jump_in_system(Pilot *pilot);
bool jump_alongside(Pilot *pilot, const Object *leader);
