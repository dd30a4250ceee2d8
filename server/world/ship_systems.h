/* A ship's housekeeping: timers, recharging, and the perils of planet and sun. */
#pragma once

#include "server/world/bubble.h"

/* Runs every timer down, and puts out the lamps that the rest of the tick lights again. */
void ship_systems_run_timers(Bubble *bubble);

void ship_systems_run_upkeep(Bubble *bubble);

/* What a pilot's instruments show. */
Cockpit ship_systems_cockpit(const Object *ship);
