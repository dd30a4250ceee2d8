/* Trumbles in the hold, which breed until the cabin gets hot enough to kill them. */
#pragma once

#include "server/world/bubble.h"

/* Once a beat for each pilot's ship. */
void trumbles_beat(Bubble *bubble, const Object *ship);
