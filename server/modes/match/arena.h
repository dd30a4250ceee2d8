/* The place where a match is fought: a bubble with a planet and a sun for bearings. */
#pragma once

#include "server/core/mode.h"

/* The new bubble has not yet been run through the game's current tick. */
Bubble *arena_create(Game *game, int protection_seconds);

/* A place, relative to the anchor, that is near the fight and faces it. */
Pose arena_spawn_point(Bubble *arena);

/* After each tick: warns pilots who near the edge, and drains the energy of those beyond it. */
void arena_guard_edge(Bubble *arena, double radius);

/* For the end of a round: every ship coasts on harmlessly, and missiles blow up. */
void arena_disable_controls(Bubble *arena);
