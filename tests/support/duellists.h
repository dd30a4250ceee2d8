/* Two pilots, Ada and Ben, in the seats of a simulated duel. */
#pragma once

#include "tests/support/matches.h"

typedef struct {
    Sim *sim;
    Match *match;
    SimClient *ada, *ben;
    Kept kept;
} Duellists;

Duellists *duellists_seat(void);
void duellists_destroy(Duellists *d);

/* Steps an option of the set-up that many times, and waits for the answer. */
void duellist_step(SimClient *client, Team seat, DuelOption option, int times);

/* Readies both, and runs until they are flying. */
void duellists_launch(SimClient *first, SimClient *second);

/* A whole round, and back to the set-up. */
void duellists_play(SimClient *winner, SimClient *loser);
