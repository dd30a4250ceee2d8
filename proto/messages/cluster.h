/* The cluster extension, for a universe that runs on several nodes. Numbers 112 to 115. */
#pragma once

#include "common/base/name.h"

#define CLUSTER_MESSAGES(X)        \
    X(112, NODES, nodes, MsgNodes) \
    X(113, HAND_OVER, hand_over, MsgHandOver)

enum { NODE_ADDRESS_SIZE = 161, NODES_LISTED_MAX = 6 };

/* Where to log in again if the link is lost. Every node has the same key. */
typedef struct {
    int count;
    char addresses[NODES_LISTED_MAX][NODE_ADDRESS_SIZE];
} MsgNodes;

/* The last message on a link: log in again at another node. */
typedef struct {
    char address[NODE_ADDRESS_SIZE]; /* empty: wait a moment, and then try any node */
    char watch[NAME_SIZE];           /* for a spectator: the pilot to ask for there */
} MsgHandOver;
