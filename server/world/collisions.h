/* Collisions that involve a pilot. AI ships pass through one another, as in the original. */
#pragma once

#include "server/world/bubble.h"

void collisions_resolve(Bubble *bubble);
