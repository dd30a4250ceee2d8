/* The people who are connected. A client links the gateway's peer, which is the connection, to the
 * game's player. client_access.h decides who may be here. */
#pragma once

#include "common/base/list.h"
#include "common/base/rate_limit.h"
#include "server/cluster/node.h"
#include "server/core/login_lookup.h"
#include "server/core/player.h"
#include "server/instance/acl.h"
#include "server/instance/recordings.h"
#include "server/instance/visitors.h"
#include "server/net/gateway.h"
#include "server/store/store.h"

typedef struct Clients Clients;
typedef struct KeyRequest KeyRequest;

typedef struct {
    Clients *clients;
    KeyRequest *key_request; /* these two are set while the store is at work on them */
    PendingLookup *lookup;
    ListNode node; /* they are in the list once they have a player */
    Peer *peer;
    Player *player;
    PilotId player_id; /* still known after the game has freed the player */
    Login login;
    Who key;     /* of their account, as is the one in `login` */
    Who own_key; /* that they logged in with, which differs if it was added by a code */
    Who address;
    uint64_t joined_ns;
    ClientSummary announced; /* to other nodes */

    /* These belong to server/admin. */
    double commands_full_at_s, lists_full_at_s; /* the state of two rate limits */
    Ballot ballot;
} Client;

/* The state of one address's rate limits in added_keys.c. */
typedef struct {
    double guesses_full_at_s, changes_full_at_s;
} KeyLimits;

/* For people.c. */
typedef struct RemoteClient RemoteClient;
typedef struct {
    RemoteClient *items;
    int count, capacity;
    Tick next_turn;
    uint32_t turns, repeats;
} RemoteClients;

/* Its owner fills in the first group before the gateway is polled. */
struct Clients {
    const ServerSettings *settings;
    Gateway *gateway;
    Game *game;
    Store *store;
    Node *node; /* null unless the store is shared */
    Recordings *recordings;
    Acl acl;

    List list;         /* in the order that they joined */
    bool closing;      /* the server is stopping, so everybody is turned away */
    List holds;        /* of LoginHold */
    Visitors knocks;   /* turned away because they are not on the allow-list */
    Visitors departed; /* who have left, so that they can still be banned by name */
    RemoteClients remote;
    KeyLimits key_limits[ORIGIN_COUNT];
    double knocks_full_at_s[ORIGIN_COUNT]; /* each address's rate limit on guessing allowed names */
};

/* The gateway's events. */
Refusal clients_on_login(Clients *clients, Peer *peer, const Login *login);
void clients_on_left(Clients *clients, Client *client, Refusal why);

/* Closes the connection of a client whom the game has already removed, and frees them. */
void clients_disconnect(Clients *clients, Client *client, Refusal why);

/* Removes a client from the game, tells them why, and frees them. */
void clients_kick(Clients *clients, Client *client, Refusal why);

/* Null if that player is not connected. */
Client *clients_find_player(const Clients *clients, PilotId id);

/* Whether `who` is this client's key, or covers their address. */
bool client_matches(const Client *client, const Who *who);

static inline Client *clients_first(const Clients *clients)
{
    return LIST_ITEM(clients->list.first, Client, node);
}

static inline Client *client_next(const Client *client)
{
    return LIST_ITEM(client->node.next, Client, node);
}
