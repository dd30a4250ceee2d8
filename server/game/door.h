/* Who may come in, and what happens when they go: game_join, game_leave and game_dismiss. */
#pragma once

#include "server/game/mode.h"

/* Once a tick: lets go of absent guests whose ship has gone or whose time is up. */
void door_release_absent(Game *game);
