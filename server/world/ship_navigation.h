/* Getting about a universe, a tick at a time: the docking computer, the jump drives, the escape
 * pod, fuel scoops and docking. An arena has none of them. */
#pragma once

#include "server/world/bubble.h"

/* Runs after all that can harm a ship, so one that leaves in this tick leaves alive. */
void ship_navigation_run(Bubble *bubble);
