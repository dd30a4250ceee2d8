/* The pieces that a commander's ship breaks into. They are ordinary objects of the bubble, so the
 * death scene is the same stages as flight, seen from the wreck. */
#pragma once

#include "server/world/bubble.h"

enum { WRECKAGE_PIECES = 7 };

/* Each piece is doomed from the start, so nobody can scoop it or fly into it. */
void wreckage_scatter(Bubble *bubble, const Object *ship);
