/* A transport over any carrier that delivers whole messages in order, such as a WebSocket or one
 * player's share of a relay. It frames packets, measures the round trip, notices silence, and drops
 * unreliable packets that would arrive late. It opens no socket itself, so a browser runs it too.
 * docs/protocol/websocket.md gives the bytes. */
#pragma once

#include "proto/transport/transport.h"

enum { STREAM_MESSAGE_BYTES_MAX = 8192 };

/* How one connection's messages leave. None of these may call back into the stream. */
typedef struct {
    /* Takes a copy of one message. */
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    /* How much of what was written is waiting for the network to take it. */
    size_t (*backlog_bytes)(void *context);
    /* Sends what was written and hangs up. The carrier must forget the connection at once. */
    void (*close)(void *context);
    void *context;
} Carrier;

/* Each hook is optional. */
typedef struct {
    /* Starts every poll, for carriers that no event loop drives. */
    void (*poll)(void *context);
    /* Ends every flush, for carriers that gather their connections' messages. */
    void (*flush)(void *context);
    /* A connection or a message has arrived, so an owner that had stopped must poll again. */
    void (*wake)(void *context);
    /* The transport is closing, and has closed every carrier. */
    void (*release)(void *context);
    void *context;
} StreamHooks;

/* A transport with no connections. `name`, such as "tcp", must outlive it. */
Transport *stream_transport_open(const char *name, StreamHooks hooks);

/* Adds a listener's connection. The next poll asks `admit` about it. */
TransportConnection *stream_accept(Transport *transport, Address from, Via via, Carrier carrier);

/* Adds a client's connection. It is connected once the server's first message arrives, and writes
 * nothing before that, so the carrier need not be open yet. */
TransportConnection *stream_connect(Transport *transport, Address to, Carrier carrier);

/* The carrier calls these at any time. They run no handler and never close the carrier: the next
 * poll acts on them. After stream_carrier_lost, the carrier must forget the connection. `failure`
 * is a few words for the player, or "". */
void stream_receive(TransportConnection *connection, const uint8_t *bytes, size_t size);
void stream_carrier_lost(TransportConnection *connection, const char *failure);

/* What the carrier said when it was lost, or "". Ask inside the `closed` handler. */
const char *stream_failure(const TransportConnection *connection);
