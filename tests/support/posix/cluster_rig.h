/* Real nodes of one universe on a new PostgreSQL database, and the faults that can befall them. */
#pragma once

#include "tests/support/program.h"

enum { RIG_NODES_MAX = 4 };

typedef struct {
    TestServer server;
    Program *wire; /* a relay between it and the database, if its link can be cut */
} RigNode;

typedef struct {
    /* Set these before starting it. */
    int count;
    const char *const *arguments; /* for every node */
    bool with_wires;
    const char *url; /* null for a new database */

    RigNode nodes[RIG_NODES_MAX];
} ClusterRig;

/* Returns once each node knows of all the others. */
void cluster_rig_start(ClusterRig *rig);
void cluster_rig_stop(ClusterRig *rig);

/* Starts a node that has ended again, at the same address. */
void cluster_rig_restart(ClusterRig *rig, int index);

/* While a link is cut, whatever is sent waits in it, and arrives late when it is mended. */
void cluster_rig_cut(const RigNode *node, bool cut);

/* Starts deploy/postgres.sh on the tests' server: "crash", "stop" or "start". */
Program *cluster_rig_database(const char *action);

/* Whether the first node lists `count` nodes as open. */
bool cluster_rig_has_open(const ClusterRig *rig, int count);
