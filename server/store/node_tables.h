/* The tables by which nodes share one universe: who is alive, and who holds what.
 *
 * A node's row is its lease, and expires by the database's clock unless it is renewed. The leases
 * on commanders and systems point to that row, and are deleted with it. A node whose row has
 * expired can only come back under a new epoch, holding nothing. Only PostgreSQL has these tables,
 * so their SQL is its own. */
#pragma once

#include "common/rules/galaxy/galaxy.h"
#include "proto/link/identity.h"
#include "server/core/settings.h"
#include "server/store/table.h"

enum { NODES_MAX = 64, NODE_SILENT_AFTER_MS = 2500 };

/* Names one spell of one node's membership. No two are ever the same, and 0 is nobody. */
typedef int64_t NodeEpoch;

typedef struct {
    NodeEpoch epoch;
    char address[SETTING_TEXT_SIZE];
    int pilots, max_pilots, systems;
    bool draining;
    int lease_ms;
    int silent_ms; /* since it was last renewed */
} NodeRow;

/* Such a node keeps what it holds until its lease runs out, but nobody is sent to it. */
static inline bool node_is_silent(const NodeRow *node)
{
    return node->silent_ms > NODE_SILENT_AFTER_MS;
}

/* Gives the node its epoch. */
bool node_tables_join(Database *database, NodeRow *node, Error *error);

/* Stores the node's figures. LOAD_ABSENT if its lease has expired. */
LoadResult node_tables_renew(Database *database, const NodeRow *node, Error *error);

/* Gives up the node's lease, and with it all that it holds. */
bool node_tables_leave(Database *database, NodeEpoch node, Error *error);

/* Frees all that is held by nodes whose leases have expired. One that was in the middle of a write
 * takes a second call. */
bool node_tables_reap(Database *database, Error *error);

/* The live nodes, oldest first. Returns how many, or -1. */
int node_tables_read(Database *database, NodeRow nodes[NODES_MAX], Error *error);

/* Fails if the node's lease has expired. Otherwise nobody can take what it holds until this
 * transaction has ended. Every write that depends on a lease starts with this. */
bool node_tables_check(Database *database, NodeEpoch node, Error *error);

/* These set `holder` to 0 if there is none. */
bool lease_find_commander(Database *database, const PublicKey *key, NodeEpoch *holder,
                          Error *error);
bool lease_find_system(Database *database, SystemId system, NodeEpoch *holder, Error *error);

/* The commander's holder, or else their system's. Somebody who is not stored is at Lave. */
bool lease_locate_commander(Database *database, const PublicKey *key, NodeEpoch *holder,
                            Error *error);

/* A commander's lease also reserves their name, because a new one is not stored yet. */
bool lease_take_commander(Database *database, const PublicKey *key, const char *name,
                          NodeEpoch node, Error *error);
bool lease_take_system(Database *database, SystemId system, NodeEpoch node, Error *error);

/* Whether a commander with another key is in play under this name. */
LoadResult lease_find_namesake(Database *database, const PublicKey *key, const char *name,
                               Error *error);

/* Each does nothing unless `node` is the holder. */
bool lease_release_commander(Database *database, const PublicKey *key, NodeEpoch node,
                             Error *error);
bool lease_release_system(Database *database, SystemId system, NodeEpoch node, Error *error);
bool lease_release_all(Database *database, NodeEpoch node, Error *error);

/* The key that all nodes prove to their clients. */
LoadResult node_tables_read_key(Database *database, Identity *identity, Error *error);
bool node_tables_write_key(Database *database, const Identity *identity, Error *error);
