/* The pets in the hold, which breed without end unless they are cooked. */
#pragma once

#include "server/world/bubble.h"

/* Once a beat for each pilot's ship. */
void trumbles_beat(Bubble *bubble, const Object *ship);
