/* A visitor is one connected person: the gateway's peer and the game's guest. This is where the two
 * meet, and where bans, mutes and the allow-list are applied. */
#pragma once

#include "server/game/guest.h"
#include "server/host.h"

struct Visitor {
    TAILQ_ENTRY(Visitor) link;
    Peer *peer;
    Guest *guest;
    PilotId guest_id; /* still known once the game has freed the guest */
    Login login;
    Who key, address;
    uint64_t joined_ns;
};

GatewayHandlers visitors_gateway_handlers(Host *host);
GameHost visitors_game_host(Host *host);

/* Takes a visitor out of the game, tells them why, and frees them. */
void visitor_dismiss(Host *host, Visitor *visitor, Refusal why);

/* Applies the bans, the mutes and the allow-list to those who are here already. */
void visitors_enforce(Host *host);

/* Whether what a host typed is this visitor's name, key or address. */
bool visitor_is_called(const Visitor *visitor, const char *typed);

/* In the order that they joined. */
static inline Visitor *visitors_first(const Host *host)
{
    return TAILQ_FIRST(&host->visitors);
}

static inline Visitor *visitor_next(const Visitor *visitor)
{
    return TAILQ_NEXT(visitor, link);
}
