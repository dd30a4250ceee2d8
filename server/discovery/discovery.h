/* How players find this server: it answers status queries and, as far as the host has asked, is
 * listed in a directory and has the router forward its port. */
#pragma once

#include "server/discovery/announcer.h"
#include "server/discovery/port_map.h"

struct Host;

typedef struct {
    struct Host *host;
    uint32_t id;
    UdpSocket *lan_socket;
    uv_poll_t lan_poll;
    double lan_full_at_s;
    Invitation invitation;
    Announcer announcer;
    PortMap port_map;
} Discovery;

/* Once the gateway is open and the game made. Logs the addresses to give to friends. */
void discovery_start(Discovery *discovery, struct Host *host);

/* A datagram that came to the game's own port. */
void discovery_receive(Discovery *discovery, Address from, const uint8_t *bytes, size_t size);

/* After the loop has ended, and before the gateway closes. It is safe if never started. */
void discovery_stop(Discovery *discovery);
