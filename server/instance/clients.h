/* The people who are connected. A client links the gateway's peer, which is the connection, to the
 * game's player. Bans, mutes and the allow-list are applied here. */
#pragma once

#include "common/base/list.h"
#include "server/core/login_lookup.h"
#include "server/core/player.h"
#include "server/instance/recordings.h"
#include "server/instance/sanctions.h"
#include "server/net/gateway.h"

typedef struct Clients Clients;

typedef struct {
    Clients *clients;
    PendingLookup *lookup; /* while the store is being read; until then they are not in the list */
    ListNode node;
    Peer *peer;
    Player *player;
    PilotId player_id; /* still known after the game has freed the player */
    Login login;
    Who key, address;
    uint64_t joined_ns;
} Client;

/* Its owner fills in the first group before the gateway is polled. */
struct Clients {
    const ServerSettings *settings;
    Gateway *gateway;
    Game *game;
    Recordings *recordings;
    Sanctions bans, mutes;

    List list;    /* in the order that they joined */
    bool closing; /* the server is stopping, so everybody is turned away */
};

/* The gateway's events. */
Refusal clients_on_login(Clients *clients, Peer *peer, const Login *login);
void clients_on_left(Clients *clients, Client *client, Refusal why);

/* Closes the connection of a client whom the game has already removed, and frees them. */
void clients_disconnect(Clients *clients, Client *client, Refusal why);

/* Removes a client from the game, tells them why, and frees them. */
void clients_kick(Clients *clients, Client *client, Refusal why);

/* Applies the bans, the mutes and the allow-list to those who are already connected. */
void clients_enforce(Clients *clients);

/* Null if that player is not connected. */
Client *clients_find_player(const Clients *clients, PilotId id);

/* Whether `who` is this client's key or address. */
bool client_matches(const Client *client, const Who *who);

static inline Client *clients_first(const Clients *clients)
{
    return LIST_ITEM(clients->list.first, Client, node);
}

static inline Client *client_next(const Client *client)
{
    return LIST_ITEM(client->node.next, Client, node);
}
