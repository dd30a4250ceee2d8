#include "proto/transport/enet/backend.h"
#include "proto/transport/enet/ticket.h"

static void send_connect(UdpTransport *udp, ENetAddress server)
{
    UdpConnection *connection = &udp->connections[0];
    enet_peer_reset(connection->peer);
    enet_host_connect(udp->host, &server, CHANNEL_COUNT, udp->client.ticket);
    udp_connection_open(connection);
}

static bool filter(UdpTransport *udp, Address from, const Datagram *datagram)
{
    TicketReply reply;
    if (datagram->kind != DATAGRAM_OUT_OF_BAND) {
        udp->base.counters.junk += datagram->kind == DATAGRAM_CONNECT;
        return datagram->kind == DATAGRAM_LINK;
    }
    if (!ticket_reply_decode(&reply, datagram->body, datagram->body_size)) {
        udp_report_out_of_band(udp, from, datagram);
    } else if (reply.shown == udp->client.ticket) {
        udp->client.ticket = reply.ticket;
        udp->client.ticket_is_new = true;
        udp->client.server = from;
    }
    return false;
}

/* The peer cannot be reset while ENet is reading, so a new ticket is used afterwards. A server
 * that has several addresses may have answered from another, and would go on doing so. */
static void use_new_ticket(UdpTransport *udp)
{
    const ENetPeer *peer = udp->connections[0].peer;
    if (udp->client.ticket_is_new && peer->state == ENET_PEER_STATE_CONNECTING)
        send_connect(udp, address_to_enet((Address){udp->client.server.ip, peer->address.port}));
    udp->client.ticket_is_new = false;
}

TransportConnection *udp_connect(Address server)
{
    static const UdpRole CLIENT = {filter, use_new_ticket};
    UdpTransport *udp = udp_supports(server) ? udp_transport_open(NULL, 1, &CLIENT) : NULL;
    if (!udp)
        return NULL;
    udp->client.ticket = randombytes_random();
    send_connect(udp, address_to_enet(server));
    return &udp->connections[0].base;
}
