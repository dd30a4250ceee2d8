/* Who is flying, and where they were a spectator's delay ago.
 *
 * Sightings are taken only when somebody asks, so a page that nobody reads costs nothing. Its first
 * reader sees names at once, and whereabouts after the delay, just as a first spectator does. */
#pragma once

#include "server/core/game.h"

enum { SIGHTED_PILOTS_MAX = 100, SIGHTING_ROUNDS = 16 };

typedef struct {
    uint32_t id;
    WatchablePilot pilot;
    bool located; /* whether `doing` and `system` are known */
} Sighting;

typedef struct {
    double time_s;
    int count;
    Sighting pilots[SIGHTED_PILOTS_MAX];
} SightingRound;

/* It starts as all zeros. */
typedef struct {
    SightingRound rounds[SIGHTING_ROUNDS]; /* a ring */
    int newest;
} Sightings;

/* Gives the public pilots who are connected now, in order of arrival. */
void sightings_take(Sightings *sightings, const Game *game, double now_s, SightingRound *shown);
