/* The kinds of game that a server can run. */
#pragma once

typedef enum { MODE_DEATHMATCH, MODE_DUEL, MODE_TEAMS, MODE_UNIVERSE, MODE_COUNT } ServerMode;
