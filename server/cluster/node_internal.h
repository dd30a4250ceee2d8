/* What the files of this folder share. */
#pragma once

#include "server/cluster/bus.h"
#include "server/cluster/node.h"
#include "server/modes/universe/career.h"

typedef struct PendingLogin PendingLogin;

struct Node {
    NodeOptions options;
    bool is_member, stopping;
    Game *game; /* null until it is started */
    Gateway *gateway;
    OtherNodes others;
    Bus bus;
    double next_access_check_s;

    /* membership.c */
    NodeRow self;          /* its epoch is 0 while it has no lease */
    NodeEpoch lapsed;      /* the last epoch, whose row may still be there */
    double valid_until_s;  /* on the monotonic clock, and well before the database's limit */
    double next_renewal_s; /* or the next attempt to join */
    double opens_at_s;     /* to logins */
    bool renewing, warned_of_twin;
    NodeRow nodes[NODES_MAX];
    int node_count;

    /* logins.c */
    PendingLogin *logins; /* oldest first */
    bool deciding_logins; /* a request is out */

    /* placement.c */
    bool placing; /* a request is out */
    double next_placing_s;
    PublicKey *leavers; /* whose leases are still to be released */
    int leaver_count, leaver_capacity;
    bool releasing[GALAXY_COUNT][GALAXY_SYSTEMS];
    Tick occupied[GALAXY_COUNT][GALAXY_SYSTEMS]; /* when a commander was last there */
    Tick next_survey;
    bool drain_is_known, is_drained; /* the first: by the other nodes */
    DrainHandler *on_drained;
    void *drain_context;

    /* presence.c */
    Tick next_presence, presence_turns;
    uint32_t repeats;
    bool repeat_presence, shared_changed, refresh_due;
};

static inline Universe *node_universe(const Node *node)
{
    return node->game->state;
}

/* For a client from before 0.2.0, which cannot be handed over: tells its player which address to
 * join, and closes the link once they have had time to read that. */
void node_direct_by_hand(Node *node, Peer *peer, const char *address);

/* membership.c: the node's own lease. */

bool membership_join_now(Node *node, Error *error);
void membership_update(Node *node);

/* Drops every player and forgets whatever is unsaved. */
void membership_lapse(Node *node, const char *why);

/* Null unless that node is alive and has been heard from lately. */
const NodeRow *membership_find(const NodeRow *nodes, int count, NodeEpoch epoch);

/* The same, but null for a node that is draining too. */
const NodeRow *membership_find_open(const NodeRow *nodes, int count, NodeEpoch epoch);

/* Whether that node was alive, if perhaps silent, when this one last renewed its lease. */
bool membership_lists(const Node *node, NodeEpoch epoch);

/* logins.c: the store as the universe sees it. */

void logins_look_up(void *context, LoginLookup *lookup);
bool logins_pending_for(const Node *node, const PublicKey *key);

/* placement.c: which node has which system. */

/* The node for a system that nobody holds. Null if there is none that can take it. */
const NodeRow *placement_choose(const NodeRow *nodes, int count, const NodeRow *self);

/* Finds the system's holder, and gives it one if it has none. `*holder` is null if that node cannot
 * be used just now. For a client that cannot move, the budget does not count. */
bool placement_claim(Database *database, const NodeRow *nodes, int count, const NodeRow *self,
                     SystemId system, bool can_move, const NodeRow **holder, Error *error);

void placement_note_held(Node *node, SystemId system);
void placement_add_leaver(Node *node, const PublicKey *key);
void placement_update(Node *node);

/* Removes a player, who is told to go to `to`. If that is null they try any node after a moment. */
void placement_send_on(Node *node, Player *player, const NodeRow *to);

/* presence.c: what the games on different nodes tell each other. */

void presence_update(Node *node);

/* Returns false if the message is for the server, rather than its game. */
bool presence_receive(Node *node, const NodeMessage *message);

/* Keeps a pilot in everybody's lists while they are between two nodes. */
void presence_pass_on(Node *node, Career *career, NodeEpoch to);
