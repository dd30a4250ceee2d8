/* Everybody who is connected to the game: this server's clients and, in a universe of several
 * nodes, those of the others. Each node announces its own when they change, and again now and then.
 * Staff, votes and `pilots` go by this, so they need not know where anybody is. */
#pragma once

#include "server/instance/clients.h"

/* Starts as all zeros. */
typedef struct {
    ClientSummary summary;
    PilotId id;
    const Client *client; /* null if they are on another node */
    int next_remote;
} PeopleCursor;

/* Moves to the next person, or returns false. Whoever it is at must not leave before the next call.
 */
bool people_next(const Clients *clients, PeopleCursor *at);

ClientSummary people_summarise(const Client *client);

/* Call it when a client has been given a player. Returns true if another node has handed them over,
 * and they then keep their time of joining and their ballot. */
bool people_add(Client *client);
void people_remove(const Client *client, bool handed_over);

/* Call it after each run of ticks. */
void people_update(Clients *clients);

/* For NODE_CLIENT. */
void people_receive(Clients *clients, const NodeMessage *message);
