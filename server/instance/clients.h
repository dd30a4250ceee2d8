/* A client is one connected person: the gateway's peer and the game's player. This is where the two
 * meet, and where bans, mutes and the allow-list are applied. */
#pragma once

#include "server/core/player.h"
#include "server/host/host.h"

struct Client {
    TAILQ_ENTRY(Client) link;
    Peer *peer;
    Player *player;
    PilotId player_id; /* still known once the game has freed the player */
    Login login;
    Who key, address;
    uint64_t joined_ns;
};

GatewayHandlers clients_gateway_handlers(Host *host);
GameServices clients_game_host(Host *host);

/* Takes a client out of the game, tells them why, and frees them. */
void client_dismiss(Host *host, Client *client, Refusal why);

/* Applies the bans, the mutes and the allow-list to those who are here already. */
void clients_enforce(Host *host);

/* Whether what a host typed is this client's name, key or address. */
bool client_is_called(const Client *client, const char *typed);

/* In the order that they joined. */
static inline Client *clients_first(const Host *host)
{
    return TAILQ_FIRST(&host->clients);
}

static inline Client *client_next(const Client *client)
{
    return TAILQ_NEXT(client, link);
}
