/* Plays a career in the simulated universe, using only the requests that a real client sends. */
#pragma once

#include "server/modes/universe/career.h"
#include "tests/support/career.h"
#include "tests/support/sim.h"

/* A universe with no encounters, events or misjumps, so that little is left to chance. */
Sim *sim_career_quiet_universe(void);

/* Logs in on a perfect link, and waits for the commander to arrive. */
SimClient *sim_career_join(Sim *sim, const char *name);

/* The same, for a player whose stored commander is this one. */
SimClient *sim_career_join_as(Sim *sim, const char *name, Commander commander);

/* Logs in again, with the messages of the last session forgotten. */
void sim_career_rejoin(SimClient *client);

/* The latest commander that the client received. */
const Commander *sim_career_commander(const SimClient *client);

/* The server's state for this client, for a test to inspect or to set up a scene. */
Career *sim_career_of(const SimClient *client);

/* Each of these sends a request and leaves time for its answer. */
DealResult sim_career_deal(SimClient *client, Deal deal);
void sim_career_order(SimClient *client, OrderKind kind, int what);
MsgCommanderList sim_career_list(SimClient *client, CommanderListKind kind, int page);

/* Runs until the next MSG_TRAVEL, and a moment more. Fails the test if none comes in time. */
Travel sim_career_await_travel(SimClient *client, int seconds);

void sim_career_launch(SimClient *client);

/* Returns how the jump ended. */
Travel sim_career_hyperspace(SimClient *client, SystemId to);

/* Flies to the station by docking computer and in-system jumps. */
void sim_career_dock(SimClient *client);
