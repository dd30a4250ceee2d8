/* Peaceful traffic, and the station's launches of shuttles and police. */
#pragma once

#include "server/world/bubble.h"

/* Once a beat: the station's departures, and the police that it sends after its enemies. */
void traffic_run(Bubble *bubble);

/* The station sends out a Shuttle or a Transporter, unless a ship in the corridor holds it up. */
void traffic_try_departure(Bubble *bubble);

/* The tactics turn of a ship with nobody to fight: it makes for the station or the planet, and
 * leaves the bubble when it gets there. */
void traffic_fly(Bubble *bubble, Object *ship);

/* Whether traffic control keeps `object` out of the way of a pilot's ship. Near the slot it does so
 * for ships that are docking or have just launched, except police who want that very pilot. */
bool traffic_gives_way(const Bubble *bubble, const Object *object, const Object *ship);
