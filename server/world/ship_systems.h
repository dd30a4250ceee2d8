/* A ship's timers and recharging, and its destruction by a planet or a sun. */
#pragma once

#include "server/world/bubble.h"

/* Counts every timer down, and clears the lamps that later stages of the tick set again. */
void ship_systems_run_timers(Bubble *bubble);

void ship_systems_run_upkeep(Bubble *bubble);

/* What a pilot's instruments show. */
Cockpit ship_systems_cockpit(const Object *ship);
