/* The table that every way of carrying packets implements. A transport moves opaque packets on two
 * channels, and knows nothing of logins, seals or limits: those are written once, above it.
 *
 *     udp.h     ENet over UDP
 *     stream.h  records in a WebSocket or a relay; tcp.h connects one
 *     local.h   queues inside one process
 *
 * A Transport is either a listener, which has a connection for each client, or a client's end,
 * which has one connection. Nothing blocks, and handlers run only inside transport_poll. A handler
 * may send on, disconnect or abort any connection, but must not close the transport.
 *
 * The life of a connection, in handlers:
 *
 *     listener:  admit -> opened -> connected -> received... -> closed
 *     client:                       connected -> received... -> closed
 *
 * `closed` may come at any point, and the connection is invalid once it returns. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "proto/link/address.h"
#include "proto/link/channel.h"
#include "proto/link/refusal.h"

enum { TRANSPORT_TIMEOUT_MS = 15000 }; /* without an acknowledgement, a connection is lost */

typedef struct Transport Transport;

/* Who vouches for a connection's address. */
typedef enum {
    VIA_DIRECT,  /* the network */
    VIA_BROWSER, /* the network, but any page that the browser shows could be the sender */
    VIA_PROXY,   /* a reverse proxy that the host named */
    VIA_RELAY,   /* a directory, which somebody else may own */
} Via;

/* Whether the other end is a program on this machine, which the limits on addresses spare. */
static inline bool via_is_this_machine(Via via, IpAddress ip)
{
    return via == VIA_DIRECT && ip_is_loopback(ip);
}

/* The first member of each backend's own connection struct. */
typedef struct {
    Transport *transport;
    Address address; /* of the other end */
    Via via;
    void *user; /* for the transport's owner */
} TransportConnection;

typedef struct {
    /* Listeners only. Whether a client that has proved its address may have a connection. */
    bool (*admit)(void *context, Address from, Via via);
    /* Listeners only. The connection now holds resources, though it cannot carry packets yet. */
    void (*opened)(void *context, TransportConnection *connection);

    void (*connected)(void *context, TransportConnection *connection);
    void (*received)(void *context, TransportConnection *connection, Channel channel,
                     const uint8_t *bytes, size_t size);
    /* `why` is the reason that the other end gave, or REFUSAL_LINK_LOST. */
    void (*closed)(void *context, TransportConnection *connection, Refusal why);

    /* UDP listeners only. Whether an unreliable packet is fresh and correctly sealed. The
     * transport asks before it follows a client to a new port. */
    bool (*is_authentic)(void *context, TransportConnection *connection, const uint8_t *bytes,
                         size_t size);
    /* UDP only, and optional. The body of a datagram that belongs to no connection. */
    void (*out_of_band)(void *context, Address from, const uint8_t *bytes, size_t size);

    void *context;
} TransportHandlers;

typedef struct {
    uint64_t bytes_in, bytes_out, packets_in, packets_out; /* with the transport's own framing */
    uint64_t junk, truncated, oversized;                   /* dropped on arrival */
    uint64_t socket_errors;
    uint64_t answers; /* rises at least twice a second while packets get through both ways */
} TransportCounters;

/* A backend's functions. The wrappers below say what each must do. */
typedef struct {
    const char *name; /* "udp", "tcp", "relay" or "local" */
    void (*poll)(Transport *transport, double now_s);
    void (*flush)(Transport *transport);
    void (*close)(Transport *transport);
    void (*send)(TransportConnection *connection, Channel channel, const uint8_t *bytes,
                 size_t size);
    void (*disconnect)(TransportConnection *connection, Refusal why);
    void (*abort)(TransportConnection *connection, Refusal why);
    size_t (*queued_bytes)(const TransportConnection *connection);
    int (*round_trip_ms)(const TransportConnection *connection);
} TransportOps;

/* The first member of each backend's own struct. */
struct Transport {
    const TransportOps *ops;
    TransportHandlers handlers; /* the owner sets these, and may replace them at any time */
    TransportCounters counters;
};

/* Reads a bounded amount of what has arrived, runs the handlers, and resends what is overdue.
 * `now_s` is seconds on any monotonic clock, and is the only time that a transport goes by. */
static inline void transport_poll(Transport *transport, double now_s)
{
    transport->ops->poll(transport, now_s);
}

/* Sends what has been queued since the last poll or flush. */
static inline void transport_flush(Transport *transport)
{
    transport->ops->flush(transport);
}

/* Frees the transport and its connections, without a goodbye and without running handlers. */
static inline void transport_close(Transport *transport)
{
    transport->ops->close(transport);
}

/* Queues a copy of 1 to SEALED_BYTES_MAX bytes. A connection that is closing drops them. */
static inline void transport_send(TransportConnection *connection, Channel channel,
                                  const uint8_t *bytes, size_t size)
{
    connection->transport->ops->send(connection, channel, bytes, size);
}

/* Gives the other end a reason once the queued reliable packets have arrived. `closed` follows. */
static inline void transport_disconnect(TransportConnection *connection, Refusal why)
{
    connection->transport->ops->disconnect(connection, why);
}

/* Invalidates the connection at once, and `closed` does not follow. The reason is sent once and may
 * be lost. With REFUSAL_NONE the other end is told nothing. */
static inline void transport_abort(TransportConnection *connection, Refusal why)
{
    connection->transport->ops->abort(connection, why);
}

/* The memory held by packets that the other end has yet to take. */
static inline size_t transport_queued_bytes(const TransportConnection *connection)
{
    return connection->transport->ops->queued_bytes(connection);
}

/* Smoothed. It includes the time that each end takes to poll. */
static inline int transport_round_trip_ms(const TransportConnection *connection)
{
    return connection->transport->ops->round_trip_ms(connection);
}

static inline const char *transport_name(const TransportConnection *connection)
{
    return connection->transport->ops->name;
}
