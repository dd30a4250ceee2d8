/* Lets players find this server. It answers status queries and, if the settings ask for it, lists
 * the server in a directory and has the router forward its port. */
#pragma once

#include "server/core/game.h"
#include "server/discovery/announcer.h"
#include "server/discovery/port_map.h"
#include "server/net/gateway.h"

typedef struct {
    const ServerSettings *settings;
    Gateway *gateway;
    const Game *game;
    uint32_t id; /* lets a player's list show the server once, however many addresses it has */
    UdpSocket *lan_socket;
    uv_poll_t lan_poll;
    double lan_full_at_s;
    Inviter inviter;
    Announcer announcer;
    PortMap *port_map;
} Discovery;

/* The gateway must be listening on UDP. Logs the addresses to give to friends. */
void discovery_start(Discovery *discovery, uv_loop_t *loop, const Settings *settings,
                     Gateway *gateway, const Game *game, const Identity *identity);

/* A datagram that came to the game's own port. */
void discovery_receive(Discovery *discovery, Address from, const uint8_t *bytes, size_t size);

/* Call these after the loop has closed. Both are safe on a zeroed Discovery. The first needs the
 * gateway still to be open. The second may wait for the router, so it comes after the last save. */
void discovery_stop(Discovery *discovery);
void discovery_release_port(Discovery *discovery);
