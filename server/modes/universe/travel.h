/* How a commander gets from one place to the next.
 *
 * Every move has the same three steps: the ship leaves its region, the commander is changed and
 * committed, and only then does a ship appear in the next region. Between the first step and the
 * last, `whereabouts` says how it will appear, so a pilot who logs out half way loses nothing. */
#pragma once

#include "server/modes/universe/career.h"

/* Spawns the ship of a commander who is neither docked nor in space, once their last change has
 * been committed. */
void travel_enter_space(Career *career);

/* Where they would come back if the server stopped now. */
Whereabouts travel_whereabouts(const Career *career);

/* Each of these starts a countdown, or tells the pilot why not and returns false. */
bool travel_start_hyperspace(Career *career, uint8_t index);
bool travel_start_galactic_jump(Career *career);
bool travel_start_self_destruct(Career *career);

/* Handlers for the simulation's events. */
void travel_dock(Career *career);
void travel_escape(Career *career);
void travel_jump(Career *career, Countdown countdown);
void travel_die(Career *career, const Blow *blow);

/* For a pilot who has logged out. Saves their ship where it is, or completes their death if it was
 * already doomed. */
void travel_suspend(Career *career);
