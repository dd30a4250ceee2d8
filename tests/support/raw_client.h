/* A client's end of a transport with nothing above it, so that a test chooses every packet. */
#pragma once

#include "proto/transport/packet_queue.h"
#include "proto/transport/transport.h"

typedef struct {
    Transport *transport;
    TransportConnection *connection; /* NULL once it has closed */
    bool connected;
    Refusal reason; /* for closing */
    PacketQueue inbox;
} RawClient;

/* Takes over a connection that has just been started. The client must not move afterwards. */
void raw_client_start(RawClient *client, TransportConnection *connection);

/* Says no goodbye. */
void raw_client_close(RawClient *client);

/* Sends at once. */
void raw_client_send(RawClient *client, Channel channel, const void *bytes, size_t size);
