/* The place where a match is fought: a bubble with a planet and a sun for bearings, and perhaps
 * rocks or a station. */
#pragma once

#include "server/core/mode.h"

/* Relative to the anchor. It is clear of the middle, where a duel starts. */
static const Vec3 ARENA_STATION_SITE = {900, 0, 1800};

typedef struct {
    ArenaKind kind; /* never ARENA_RANDOM */
    ObjectRef sun, station;
} Scenery;

/* Builds the arena that the settings ask for, with a station besides if it is needed. The new
 * bubble has not yet been run through the game's current tick. */
Bubble *arena_create(Game *game, int protection_seconds, bool needs_station, Scenery *scenery);

/* A place that is near the fight and faces it. A fight that has strayed from the scenery is drawn
 * back to it. These two are relative to the anchor. */
Pose arena_spawn_point(Bubble *arena, ArenaKind kind);

/* A place at least `distance` from `centre`, and up to half as far again, that faces it. */
Pose arena_point_facing(Bubble *arena, Vec3 centre, double distance);

/* After each tick: an arena's station is closed, so ships bounce off it. */
void arena_guard_station(Bubble *arena, const Scenery *scenery);

/* After each tick: warns pilots who near the edge, and drains the energy of those beyond it. */
void arena_guard_edge(Bubble *arena, double radius);

/* For the end of a round: every ship coasts on harmlessly, and missiles blow up. */
void arena_disable_controls(Bubble *arena);
