/* Two pilots, Ada and Ben, in the seats of a simulated duel. */
#pragma once

#include "tests/support/sim_match.h"

typedef struct {
    Sim *sim;
    Match *match;
    SimClient *ada, *ben;
    LastRound last_round;
} SimDuel;

SimDuel *sim_duel_create(void);
void sim_duel_destroy(SimDuel *d);

/* Steps an option of the set-up that many times, and waits for the answer. */
void sim_duel_step_option(SimClient *client, Team seat, DuelOption option, int times);

/* Readies both, and runs until they are flying. */
void sim_duel_launch(SimClient *first, SimClient *second);

/* A whole round, and back to the set-up. */
void sim_duel_play(SimClient *winner, SimClient *loser);
