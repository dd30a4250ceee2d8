/* Keeps a server listed in a directory, and opens its NAT to the players whom that introduces.
 * Everything leaves from the game's own socket, since that is the mapping that must stay open. */
#pragma once

#include <uv.h>

#include "proto/discovery/discovery_socket.h"
#include "proto/discovery/resolve.h"
#include "proto/link/server_address.h"
#include "server/discovery/invitation.h"

/* Starts as all zeros, and then does nothing. */
typedef struct {
    UdpSocket *socket;
    ServerAddress name;
    Advert (*advert)(void *context);
    void *context;
    Invitation *invitation;

    uv_timer_t timer;
    Lookup *lookup;    /* null between lookups */
    Address directory; /* its port is 0 until it has been found */
    uint32_t token;
    uint8_t cookie[COOKIE_BYTES];
    int unanswered; /* announcements in a row */
    bool listed;
} Announcer;

void announcer_start(Announcer *announcer, uv_loop_t *loop, UdpSocket *socket,
                     const char *directory, Advert (*advert)(void *context), void *context,
                     Invitation *invitation);
void announcer_receive(Announcer *announcer, Address from, const DiscoveryPacket *packet);

/* Takes the server off the list. */
void announcer_stop(Announcer *announcer);
