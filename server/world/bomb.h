/* The energy bomb. It reaches as far as the scanner, and spares pilots. */
#pragma once

#include "server/world/bubble.h"

/* Handles a pilot's energy bomb key. */
void bomb_operate(Bubble *bubble, const Object *ship);
