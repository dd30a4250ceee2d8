/* Keeps a server listed in a directory. When the directory introduces a player, it sends that
 * player a packet, which opens the server's NAT to them. Everything is sent from the game's own
 * socket, because that is the port that the NAT must keep open. */
#pragma once

#include <uv.h>

#include "proto/discovery/discovery_socket.h"
#include "proto/discovery/resolve.h"
#include "proto/link/server_address.h"
#include "server/discovery/join_advice.h"

/* A zeroed Announcer ignores packets, and is safe to stop. */
typedef struct {
    UdpSocket *socket;
    ServerAddress name;
    ServerInfo (*info)(void *context);
    void *context;
    JoinAdvice *advice;

    uv_timer_t timer;
    Lookup *lookup;    /* null between lookups */
    Address directory; /* its port is 0 until it has been found */
    uint32_t token;
    uint8_t cookie[COOKIE_BYTES];
    int unanswered; /* announcements in a row */
    bool listed;
} Announcer;

void announcer_start(Announcer *announcer, uv_loop_t *loop, UdpSocket *socket,
                     const char *directory, ServerInfo (*info)(void *context), void *context,
                     JoinAdvice *advice);
void announcer_receive(Announcer *announcer, Address from, const DiscoveryPacket *packet);

/* Takes the server off the list. */
void announcer_stop(Announcer *announcer);
