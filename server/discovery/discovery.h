/* Lets players find this server. It answers status queries and, if the settings ask for it, lists
 * the server in a directory, has a relay carry it and has the router forward its port. */
#pragma once

#include "server/discovery/announcer.h"
#include "server/discovery/port_map.h"
#include "server/discovery/relay_client.h"
#include "server/instance/instance.h"

typedef struct {
    const ServerSettings *settings;
    Gateway *gateway;
    const Game *game;
    uint32_t id; /* lets a player's list show the server once, however many addresses it has */
    char node_address[SERVER_ADDRESS_TEXT_SIZE]; /* where clients reach it, if it is a node */
    UdpSocket *lan_socket;
    uv_poll_t lan_poll;
    double lan_full_at_s;
    Inviter inviter;
    Announcer announcer;
    PortMap *port_map;
    RelayClient *relay;
} Discovery;

typedef struct {
    const Settings *settings;
    Instance *instance;          /* its gateway must be listening on UDP */
    Address tcp;                 /* where the server listens by TCP; the port is 0 if it does not */
    void (*wake)(void *context); /* a player has come through the relay */
    void *context;
} DiscoveryOptions;

/* Logs the invitation to give to friends. */
void discovery_start(Discovery *discovery, uv_loop_t *loop, const DiscoveryOptions *options);

/* A datagram that came to the game's own port. */
void discovery_receive(Discovery *discovery, Address from, const uint8_t *bytes, size_t size);

/* It turns the loop, so call it outside uv_run, and before the loop closes. */
void discovery_leave_relay(Discovery *discovery);

/* Call these after the loop has closed. Both are safe on a zeroed Discovery. The first needs the
 * gateway still to be open. The second may wait for the router, so it comes after the last save. */
void discovery_stop(Discovery *discovery);
void discovery_release_port(Discovery *discovery);
