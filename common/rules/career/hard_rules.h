/* The hard edges of the 1984 game, which a host may put back one by one. All zeros is the usual
 * game. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool mass_lock;        /* any ship, the safe zone or a body ahead blocks the in-system jump */
    bool fast_station;     /* it turns at the original's rate, if the pilots near it can follow */
    bool fatal_docking;    /* a failed docking kills, except at a crawl */
    bool traffic_collides; /* ships on their way in or out do not give way */
    bool missile_blast;    /* a missile hurts pilots who are close when it explodes */
    bool saved_games;      /* death returns a solo commander to their last save */
    bool linear_scanner;   /* for players who leave that choice to the rules */
} HardRules;
