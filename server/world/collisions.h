/* Pilots running into things. AI ships pass through one another, as they always did. */
#pragma once

#include "server/world/bubble.h"

void collisions_resolve(Bubble *bubble);
