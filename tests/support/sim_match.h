/* For tests of matches in the simulated game. */
#pragma once

#include "server/modes/match/match.h"
#include "tests/support/sim.h"

enum { LAST_ROUND_PILOTS_MAX = 8 };

/* A match store that remembers only the latest round, and so only the ratings of its pilots. */
typedef struct {
    int rounds;
    RoundResult result;
    PlayerResult pilots[LAST_ROUND_PILOTS_MAX];
    int pilot_count;

    bool full; /* saves fail */
    StoreRequest *answers[LAST_ROUND_PILOTS_MAX];
    int answer_count;
} LastRound;

void last_round_attach(LastRound *last_round, Sim *sim);

/* Fails the test if they were not in the round. */
const PlayerResult *last_round_pilot(const LastRound *last_round, const char *name);

/* The latest message of each type that the client received. */
const MsgMatch *last_match_message(const SimClient *client);
const MsgDuel *last_duel_message(const SimClient *client);

/* Runs until the client receives that phase, or fails the test after `seconds`. */
void run_to_phase(SimClient *client, Phase phase, int seconds);

void say_ready(SimClient *client);

/* The server's own record of their ship, which may be a wreck. */
Object *ship_of(const SimClient *client);

/* Dooms the victim's ship, as the killer's laser would. */
void doom(const SimClient *victim, const SimClient *killer);
