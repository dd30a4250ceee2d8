/* Plays the stages of mission_table.h for one commander. Missions cannot be declined, and one
 * docking or kill advances at most one stage. */
#pragma once

#include "common/rules/career/commander.h"

/* For a commander who has reached a station, by flying in or in an escape pod. If that meets their
 * objective, gives its reward and returns its briefing; otherwise returns BRIEFING_NONE. */
Briefing mission_on_dock(Commander *commander, bool flown_in);

/* For a commander who has a share in destroying a mission target, their own or a wingmate's. */
void mission_on_target_destroyed(Commander *commander, ObjectType target);

/* The type of ship that the commander has to destroy in their present system, or TYPE_NONE. */
ObjectType mission_target_here(const Commander *commander);

/* The gossip at the station where the commander is docked, or NULL. */
const char *mission_clue(const Commander *commander);

/* A line for the status page, or NULL if there are no orders. */
const char *mission_orders(const Commander *commander);
