/* Runs each pilot's docking computer, jump drives, escape pod, fuel scoops and docking. A match's
 * arena has none of them. */
#pragma once

#include "server/world/bubble.h"

/* Once a tick, after everything that deals damage, so that a ship cannot both leave and die on one
 * tick. */
void ship_navigation_run(Bubble *bubble);
