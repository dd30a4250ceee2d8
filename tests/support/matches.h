/* For tests of matches in the simulated game. */
#pragma once

#include "server/modes/match/match.h"
#include "tests/support/sim.h"

enum { KEPT_PILOTS_MAX = 8 };

/* Match store that remember only the latest round, and so the ratings of only its pilots. */
typedef struct {
    int rounds;
    RoundResult result;
    PlayerResult pilots[KEPT_PILOTS_MAX];
    int pilot_count;
} Kept;

void kept_attach(Kept *kept, Sim *sim);

/* Fails the test if they were not in the round. */
const PlayerResult *kept_pilot(const Kept *kept, const char *name);

/* As the client was last told. */
const MsgMatch *told_match(const SimClient *client);
const MsgDuel *told_duel(const SimClient *client);

/* Runs until the client has been told of that phase, or fails the test after `seconds`. */
void run_to_phase(SimClient *client, Phase phase, int seconds);

void say_ready(SimClient *client);

/* The server's own record of their ship, which may be a wreck. */
Object *ship_of(const SimClient *client);

/* Dooms the victim's ship, as the killer's laser would. */
void doom(const SimClient *victim, const SimClient *killer);
