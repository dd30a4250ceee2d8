/* Docking. A pilot is warned about a bad approach, and on contact either docks or bounces off. */
#pragma once

#include "server/world/bubble.h"

/* Once a tick, for a ship that is alive in a system. If it docks, it leaves the bubble. */
void docking_run(Bubble *bubble, Object *ship);

/* Once a beat. Under the 1984 rules the station turns fast, except while a pilot on its scanner has
 * a hull that cannot roll with it. */
void docking_set_station_spin(Bubble *bubble);

/* Throws a ship back from the station that it has hit, with damage by its speed. */
void docking_bounce(Bubble *bubble, Object *ship, const Object *station, Notice why);
