/* The place where a match is fought: a bubble with a planet and a sun for bearings. */
#pragma once

#include "server/game/mode.h"

Bubble *arena_create(Game *game);

/* A place, relative to the anchor, that is near the fight and faces it. */
Pose arena_spawn_point(Bubble *arena);
