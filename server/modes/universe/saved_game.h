/* Saved games, as in 1984: a solo pilot saves when docked, and death returns them to that save.
 *
 * A commander gets their first save when they are made or imported under this rule. One who has
 * none can never make one, so switching the rule on converts no career. */
#pragma once

#include "server/modes/universe/career.h"

void saved_game_write(SavedGame *saved, const Commander *commander);

/* Gives a commander who has just been issued their first save, or none if the rule is off. */
void saved_game_begin(Career *career);

/* Meets a pilot's request to save. */
void saved_game_serve(Career *career);

/* Tells the pilot what their save holds, if they have one. */
void saved_game_announce(Career *career);

/* Puts a dead commander back as they were saved. False if their death is final. */
bool saved_game_restore(Career *career);
