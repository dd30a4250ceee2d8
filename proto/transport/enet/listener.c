#include "common/base/util.h"
#include "proto/transport/enet/backend.h"
#include "proto/transport/enet/ticket.h"
#include "proto/transport/out_of_band.h"

enum { TICKET_PERIOD_S = 30 };

_Static_assert(OUT_OF_BAND_MARK_BYTES + TICKET_REPLY_BYTES_MAX <= sizeof(ENetProtocolConnect),
               "the reply to an unproven address is no bigger than the request");

static uint32_t ticket_for(const UdpTransport *udp, Address address, int periods_ago)
{
    const uint32_t facts[] = {ip_to_v4(address.ip), address.port,
                              (uint32_t)(udp->now_s / TICKET_PERIOD_S) - periods_ago};
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)facts, sizeof facts,
                     udp->listener.ticket_key);
    return (uint32_t)hash;
}

/* ENet would give a slot to any forged address and answer it repeatedly. So a connect must carry a
 * ticket, which only the owner of the address can have received. A connect without one is sent a
 * ticket, and nothing about it is kept. */
static bool check_ticket(UdpTransport *udp, Address from, uint32_t shown)
{
    uint32_t ticket = ticket_for(udp, from, 0);
    if (shown == ticket || shown == ticket_for(udp, from, 1))
        return true;
    uint8_t reply[TICKET_REPLY_BYTES_MAX];
    size_t size = ticket_reply_encode((TicketReply){shown, ticket}, reply);
    TransportCounters *counters = &udp->base.counters;
    if (out_of_band_send(&udp->socket, from, reply, size)) {
        counters->packets_out++;
        counters->bytes_out += OUT_OF_BAND_MARK_BYTES + size;
    } else {
        counters->socket_errors++;
    }
    return false;
}

/* ENet raises no event when it gives a slot to a connect, so this looks for the slot. */
static void report_new_connection(UdpTransport *udp)
{
    if (!udp->listener.connect_passed)
        return;
    udp->listener.connect_passed = false;
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        UdpConnection *connection = &udp->connections[i];
        if (!connection->open && connection->peer->state != ENET_PEER_STATE_DISCONNECTED) {
            udp_connection_open(connection);
            udp->base.handlers.opened(udp->base.handlers.context, &connection->base);
            return;
        }
    }
}

static bool accept_connect(UdpTransport *udp, Address from, uint32_t ticket)
{
    if (!check_ticket(udp, from, ticket) ||
        !udp->base.handlers.admit(udp->base.handlers.context, from, VIA_DIRECT))
        return false;
    /* ENet is about to choose a free slot. The owner must first hear of any that ENet has freed. */
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        UdpConnection *connection = &udp->connections[i];
        if (connection->open && connection->peer->state == ENET_PEER_STATE_DISCONNECTED)
            udp_connection_report_closed(connection, REFUSAL_LINK_LOST);
    }
    if (udp->host->peerCount < udp->capacity)
        udp->host->peerCount++;
    udp->listener.connect_passed = true;
    return true;
}

/* A NAT may give a client a new port at any time, and a fresh sealed packet proves that it is the
 * same client. A new IP address is never followed, since a client could then aim the server's
 * traffic at somebody else. */
static bool comes_from_its_client(UdpTransport *udp, Address from, const Datagram *datagram)
{
    if (datagram->slot >= udp->host->peerCount)
        return false;
    UdpConnection *connection = &udp->connections[datagram->slot];
    Address *known = &connection->base.address;
    if (!connection->open || !ip_equal(known->ip, from.ip))
        return false;
    const TransportHandlers *handlers = &udp->base.handlers;
    if (known->port != from.port && datagram->body &&
        handlers->is_authentic(handlers->context, &connection->base, datagram->body,
                               datagram->body_size))
        known->port = connection->peer->address.port = from.port;
    return known->port == from.port;
}

static bool filter(UdpTransport *udp, Address from, const Datagram *datagram)
{
    report_new_connection(udp);
    if (datagram->kind == DATAGRAM_CONNECT)
        return accept_connect(udp, from, datagram->ticket);
    if (datagram->kind == DATAGRAM_OUT_OF_BAND) {
        udp_report_out_of_band(udp, from, datagram);
        return false;
    }
    bool genuine = comes_from_its_client(udp, from, datagram);
    udp->base.counters.junk += !genuine;
    return genuine;
}

static UdpTransport *open_listener(const ENetAddress *local, int capacity)
{
    static const UdpRole LISTENER = {filter, report_new_connection};
    UdpTransport *udp = udp_transport_open(local, (size_t)capacity, &LISTENER);
    if (!udp)
        return NULL;
    crypto_shorthash_keygen(udp->listener.ticket_key);
    udp->outbox = allocate(1, sizeof *udp->outbox);
    return udp;
}

Transport *udp_listen(Address local, int capacity)
{
    ENetAddress address = address_to_enet(local);
    UdpTransport *udp = udp_supports(local) ? open_listener(&address, capacity) : NULL;
    return udp ? &udp->base : NULL;
}

Transport *udp_listen_beside(Transport *listener, IpAddress ip, int capacity)
{
    UdpTransport *udp = open_listener(NULL, capacity);
    if (!udp)
        return NULL;
    if (udp_bind_beside(&udp->socket, udp_transport_socket(listener), ip))
        return &udp->base;
    transport_close(&udp->base);
    return NULL;
}
