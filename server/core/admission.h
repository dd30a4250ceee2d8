/* Who may come in, and what happens when they go: game_join, game_leave and game_dismiss. */
#pragma once

#include "server/core/mode.h"

/* Once a tick: lets go of absent players whose ship has gone or whose time is up. */
void admission_release_absent(Game *game);
