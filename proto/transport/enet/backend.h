/* What the files of the ENet backend share. Use only the functions and fields that every
 * version of ENet from 1.3.13 to 1.3.18 has.
 *
 *     host.c      the transport table: polling, sending, time and time-outs
 *     listener.c  a server's port: tickets, and which datagrams ENet may see
 *     client.c    a client's socket
 *     socket.c    single datagrams
 *     shortcut.c  a listener's way past ENet's queues; outbox.c holds what it is to send */
#pragma once

#include <enet/enet.h>
#include <sodium.h>

#include "proto/transport/enet/datagram.h"
#include "proto/transport/enet/outbox.h"
#include "proto/transport/udp.h"

struct UdpSocket {
    ENetSocket handle;
};

/* There is one for each of ENet's peer slots, at the same index. */
typedef struct {
    TransportConnection base;
    ENetPeer *peer;
    bool open; /* the transport's owner knows of it */
    size_t queued_bytes;
    uint32_t awaited_flush;   /* the number of the flush that sends what ENet was last given */
    uint32_t acknowledged_ms; /* when the other end last did, as of the last poll */
} UdpConnection;

typedef struct UdpTransport UdpTransport;

/* Where a listener and a client differ. */
typedef struct {
    /* Sees each well-formed datagram before ENet does, and says whether ENet may have it. */
    bool (*filter)(UdpTransport *udp, Address from, const Datagram *datagram);
    /* Runs whenever ENet has returned from reading, before its events are handled. */
    void (*after_read)(UdpTransport *udp);
} UdpRole;

struct UdpTransport {
    Transport base;
    const UdpRole *role;
    ENetHost *host;
    UdpSocket socket;
    UdpConnection *connections;
    size_t
        capacity; /* ENet is shown only the slots up to the last in use, since it walks them all */
    Outbox *outbox; /* for what takes the shortcut (see shortcut.h); NULL in a client */
    uint32_t flushes;
    double now_s;
    struct {
        uint8_t ticket_key[crypto_shorthash_KEYBYTES];
        bool connect_passed; /* ENet may have filled a slot that is not yet open */
    } listener;
    struct {
        uint32_t ticket; /* random until the server has given one */
        bool ticket_is_new;
        Address server; /* from which the ticket came */
    } client;
};

static inline Address address_from_enet(ENetAddress address)
{
    return (Address){ip_from_v4(address.host), address.port};
}

static inline ENetAddress address_to_enet(Address address)
{
    return (ENetAddress){ip_to_v4(address.ip), address.port};
}

/* Pair it with enet_deinitialize. Running out of memory inside ENet then ends the program. */
bool udp_library_start(void);

/* Whether ENet can use the address: it is IPv4, or "any". Sets errno if not. */
bool udp_supports(Address address);

/* Binds a new socket to `ip`, on the port that `first` holds. Sets errno on failure. */
bool udp_bind_beside(UdpSocket *socket, UdpSocket *first, IpAddress ip);

/* Binds to `local`, or to any port if that is NULL. Returns NULL, with errno set, on failure. */
UdpTransport *udp_transport_open(const ENetAddress *local, size_t slots, const UdpRole *role);

/* Marks a slot that ENet has started to use as known to the owner. */
void udp_connection_open(UdpConnection *connection);

/* Tells the owner that a connection has ended, if the owner knew of it. */
void udp_connection_report_closed(UdpConnection *connection, Refusal why);

/* Gives an out-of-band datagram to the owner, or counts it as junk if the owner wants none. */
void udp_report_out_of_band(UdpTransport *udp, Address from, const Datagram *datagram);
