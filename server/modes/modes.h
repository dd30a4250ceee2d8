/* Puts a game together from the core, spectating, and the mode that the settings ask for. */
#pragma once

#include "server/core/game.h"

/* `settings` must outlive the game, and may be changed between ticks. */
Game *game_create(const Settings *settings, GameServices services, uint64_t seed, Tick first_tick);
