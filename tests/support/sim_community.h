/* Markets, events, news and the post in the simulated universe. */
#pragma once

#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"

static inline Universe *sim_universe(const Sim *sim)
{
    return sim->game->state;
}

/* A universe with events, and with no encounters or misjumps. */
Sim *sim_community_universe(void);

/* Starts an event as a host would, and returns its id. */
uint32_t sim_start_event(Sim *sim, GalaxyEventKind kind, SystemId system, int pilots);

/* The event as the server has it. It must be open, or in its aftermath. */
const GalaxyEvent *sim_event(const Sim *sim, uint32_t id);

/* Docks them at that system's station without the flight. Run the game to commit it. */
void sim_dock_at(SimClient *client, SystemId system);

/* Their commander as last committed, with the fields that MSG_COMMANDER lacks. */
static inline const Commander *sim_committed(const SimClient *client)
{
    return &sim_career_of(client)->committed;
}

/* Sends a letter, and waits until it has been delivered to anybody who is online. */
PostResult sim_post(SimClient *client, const char *to, const char *text, Parcel parcel);

/* The latest headline that the client was sent with these words in it, or NULL. */
const Headline *sim_headline(const SimClient *client, const char *words);
