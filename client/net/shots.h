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
} Shots;

/* Keeps the totals. Shots not yet judged count as missed. */
void shots_restart(Shots *shots, Tick tick);

/* The client predicted a shot on this tick, with a ship in the sights. */
void shots_note_aimed(Shots *shots, Tick tick);

/* Takes the hit history from the snapshot of `tick`. */
void shots_note_scored(Shots *shots, Tick tick, uint32_t hits);
