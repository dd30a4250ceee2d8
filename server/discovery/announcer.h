/* Keeps a server known to a directory, listed or not. When the directory introduces a player, it
 * sends that player a packet, which opens the server's NAT to them. Everything is sent from the
 * game's own socket, because that is the port that the NAT must keep open. It also has the
 * directory try the game's port from outside, and tells the host what it found. */
#pragma once

#include <uv.h>

#include "proto/discovery/discovery_socket.h"
#include "proto/discovery/resolve.h"
#include "proto/link/server_address.h"
#include "server/discovery/inviter.h"

typedef struct {
    UdpSocket *socket;
    uint16_t port; /* the game's */
    ServerAddress name;
    bool listed; /* if not, the directory introduces only those who have the server's address */
    ServerInfo (*info)(void *context);
    void *context;
    Inviter *inviter;
} AnnouncerOptions;

/* A zeroed Announcer ignores packets, and is safe to stop. */
typedef struct {
    AnnouncerOptions options;
    uv_timer_t timer;
    Lookup *lookup;    /* null between lookups */
    Address directory; /* its port is 0 until it has been found */
    uint32_t token;
    uint8_t cookie[COOKIE_BYTES];
    int unanswered;      /* announcements in a row */
    bool known;          /* the directory has answered */
    int rounds_to_check; /* answered announcements before the next check */
} Announcer;

void announcer_start(Announcer *announcer, uv_loop_t *loop, const AnnouncerOptions *options);

/* For when the router has just opened the port. */
void announcer_check_again(Announcer *announcer);

void announcer_receive(Announcer *announcer, Address from, const DiscoveryPacket *packet);

/* Takes the server off the list. */
void announcer_stop(Announcer *announcer);
