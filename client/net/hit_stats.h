/* Measures whether the game feels fair: of the shots that the client showed hitting, how many did
 * the server score? Each scored hit confirms one shot at most. */
#pragma once

#include "common/rules/flight/cockpit.h"

enum { SHOT_HISTORY_TICKS = 256 };

typedef struct {
    bool aimed[SHOT_HISTORY_TICKS]; /* ring buffers, by tick */
    bool scored[SHOT_HISTORY_TICKS];
    Tick known_through; /* the server's hits are known up to this tick */
    uint64_t in_sights, confirmed;
} HitStats;

/* Keeps the totals. Shots not yet judged count as missed. */
void hit_stats_restart(HitStats *shots, Tick tick);

/* The client predicted a shot on this tick, with a ship in the sights. */
void hit_stats_note_aimed(HitStats *shots, Tick tick);

/* Takes the hit history from the snapshot of `tick`. */
void hit_stats_note_scored(HitStats *shots, Tick tick, uint32_t hits);
