/* The universe: eight galaxies in which many pilots each live a career, and meet in whatever system
 * they share. Its state is in career.h. */
#pragma once

#include "server/game/mode.h"

extern const Mode universe_mode;
