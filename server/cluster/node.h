/* A server whose store is shared with others.
 *
 * Every such server listens to the others, so that a ban holds on all of them. One that runs a
 * universe is also a node of it: it holds leases on systems and commanders, and hands a pilot over
 * when they arrive in a system that another node holds. docs/develop/cluster.md explains why no
 * commander can be in two places. Nothing here waits for the database, except to open and close. */
#pragma once

#include "server/core/game.h"
#include "server/net/gateway.h"
#include "server/store/node_tables.h"
#include "server/store/store.h"

typedef struct Node Node;

typedef struct {
    Store *store;
    const Settings *settings;
    /* Is given the messages that concern the server rather than its game. */
    void (*on_message)(void *context, const NodeMessage *message);
    void *context;
} NodeOptions;

/* A universe's first node gives it `identity`, and later ones have theirs replaced by that. Null on
 * failure. */
Node *node_open(const NodeOptions *options, Identity *identity, Error *error);

/* Changes the services of a universe that is about to be created, so that it obeys the leases. */
void node_serve(Node *node, GameServices *services);

/* Joins the other nodes. `address` is where clients reach this one. */
bool node_start(Node *node, Game *game, Gateway *gateway, const char *address, Error *error);

/* Each of the rest takes null too. */

/* Call it before running any tick. A node that was frozen finds out here that its lease is over. */
void node_check_lease(Node *node);

/* Call it after the ticks, and after polling the store. */
void node_update(Node *node);

/* Call the first before destroying the game, and the second afterwards. That gives up every lease,
 * so that the others need not wait for them to run out. */
void node_stop(Node *node);
void node_close(Node *node);

void node_tell(Node *node, const NodeMessage *message);

/* 0 while it has no lease. */
NodeEpoch node_epoch(const Node *node);

/* False for a member that has no lease, or has only just got one back. */
bool node_takes_logins(const Node *node);

/* Whether it serves a universe, rather than matches. */
bool node_is_member(const Node *node);

/* False for every node of a universe but the oldest. That one does what must be done only once. */
bool node_speaks_for_all(const Node *node);

/* The rest are for members. */

bool node_is_alive(const Node *node, NodeEpoch epoch);

/* Goes up whenever the other nodes may have missed something, and should be told it all again. */
uint32_t node_repeats(const Node *node);

/* Sends a client whose LoginLookup `is_elsewhere` on their way, and closes their link. */
void node_redirect(Node *node, Peer *peer, Extensions extensions, const LoginLookup *lookup);

/* The live nodes as last read, this one among them unless its lease has run out. */
const NodeRow *node_list(const Node *node, int *count);

/* A draining node sends everybody to the others. It refuses to start if there is no other. */
bool node_set_draining(Node *node, bool draining, Error *error);

/* Calls back, once, when the node holds nothing, or with false if draining is called off. An
 * earlier caller who is still waiting gets that answer now. */
typedef void DrainHandler(void *context, bool drained);
void node_await_drained(Node *node, DrainHandler *handler, void *context);
