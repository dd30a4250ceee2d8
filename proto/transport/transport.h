/* ENet as both ends use it, with its unsafe defaults replaced. */
#pragma once

#include <enet/enet.h>

#include "proto/link/refusal.h"
#include "proto/link/seal.h"

enum { LINK_TIMEOUT_MS = 15000 }; /* without an acknowledgement */

/* Listens on `address`, or on any port if it is NULL. `screen` sees each datagram first, and
 * returns 1 to keep it from ENet. NULL, with errno set, on failure. */
ENetHost *transport_open(const ENetAddress *address, size_t slots, ENetInterceptCallback screen,
                         void *owner);
void transport_close(ENetHost *host);

/* What was given to transport_open: for `screen`, to which ENet passes no context. */
void *transport_owner(const ENetHost *host);

/* Starts to connect the host's only slot, afresh. Any ticket will do to be sent the right one. */
ENetPeer *transport_connect(ENetHost *host, ENetAddress server, uint32_t ticket);

/* Call it when a peer connects. */
void transport_tune(ENetPeer *peer);

/* Call it before each drain. ENet doubles its wait after every loss, so that after a 10 s gap it
 * would sit silent for as long again. This holds the wait to about a second. */
void transport_hasten(ENetPeer *peer);

typedef struct {
    int oversized; /* beyond even ENet's buffer, so that `screen` never saw them */
    int socket_errors;
} DrainFaults;

/* Reads what has arrived, up to a bound, and sends what is due. An event's packet is freed
 * after `handle` returns. */
DrainFaults transport_drain(ENetHost *host, void (*handle)(void *owner, const ENetEvent *event));

/* NULL once the seal has run out of counters. */
ENetPacket *transport_seal(Seal *seal, Channel channel, const uint8_t *payload, size_t size);

/* Takes over the packet. A peer that is already going away gets nothing. */
void transport_send(ENetPeer *peer, Channel channel, ENetPacket *packet);

/* For the handshake: reliable and unsealed. */
void transport_send_plain(ENetPeer *peer, const uint8_t *bytes, size_t size);

/* The reason in a disconnect event. */
Refusal transport_refusal(const ENetEvent *event);
