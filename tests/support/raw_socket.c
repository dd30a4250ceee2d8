#include "tests/support/raw_socket.h"

#include <enet/enet.h>
#include <string.h>

#include "proto/transport/enet/ticket.h"
#include "proto/transport/out_of_band.h"
#include "tests/support/check.h"

enum { TICKET_TRIES_MAX = 100000 };

_Static_assert(RAW_SOCKET_CONNECT_BYTES == sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect),
               "");

Gateway *loopback_gateway_open(const GatewayOptions *options)
{
    Gateway *gateway = gateway_open(options, &(Error){0});
    assert_non_null(gateway);
    assert_true(gateway_listen_udp(gateway, "127.0.0.1", 0, &(Error){0}));
    return gateway;
}

Address loopback_gateway_address(const Gateway *gateway)
{
    return (Address){ip_loopback(), gateway_port(gateway)};
}

RawSocket raw_socket_open(Gateway *gateway)
{
    return raw_socket_open_from(gateway, 0);
}

RawSocket raw_socket_open_from(Gateway *gateway, int offset)
{
    Address here = {ip_from_v4(ENET_HOST_TO_NET_32(INADDR_LOOPBACK + (uint32_t)offset)), 0};
    RawSocket raw = {.gateway = gateway, .socket = udp_socket_open(here, UDP_PORT_EXCLUSIVE)};
    assert_non_null(raw.socket);
    return raw;
}

void raw_socket_close(RawSocket *raw)
{
    udp_socket_close(raw->socket);
}

void raw_socket_send(RawSocket *raw, const void *bytes, size_t size)
{
    assert_true(udp_socket_send(raw->socket, loopback_gateway_address(raw->gateway), bytes, size));
}

void raw_socket_wait(RawSocket *raw, double seconds)
{
    raw->now_s += seconds;
    gateway_poll(raw->gateway, raw->now_s);
    gateway_flush(raw->gateway);
}

void raw_socket_make_connect(uint8_t bytes[RAW_SOCKET_CONNECT_BYTES])
{
    ENetProtocolHeader header = {.peerID =
                                     ENET_HOST_TO_NET_16(ENET_PROTOCOL_MAXIMUM_PEER_ID |
                                                         ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)};
    ENetProtocolConnect connect = {
        .header = {ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
                   UINT8_MAX, ENET_HOST_TO_NET_16(1)},
        .incomingSessionID = UINT8_MAX,
        .outgoingSessionID = UINT8_MAX,
        .mtu = ENET_HOST_TO_NET_32(LINK_MTU_BYTES),
        .channelCount = ENET_HOST_TO_NET_32(CHANNEL_COUNT)};
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, &connect, sizeof connect);
}

void raw_socket_put_ticket(uint8_t bytes[RAW_SOCKET_CONNECT_BYTES], uint32_t ticket)
{
    ticket = ENET_HOST_TO_NET_32(ticket);
    memcpy(bytes + sizeof(ENetProtocolHeader) + offsetof(ENetProtocolConnect, data), &ticket,
           sizeof ticket);
}

static bool receive_ticket(RawSocket *raw, TicketReply *reply)
{
    bool found = false;
    uint8_t bytes[LINK_MTU_BYTES];
    size_t size;
    while (udp_socket_receive(raw->socket, &(Address){0}, bytes, sizeof bytes, &size) ==
           UDP_RECEIVED) {
        TicketReply next;
        if (out_of_band_is_marked(bytes, size) &&
            ticket_reply_decode(&next, bytes + OUT_OF_BAND_MARK_BYTES,
                                size - OUT_OF_BAND_MARK_BYTES)) {
            *reply = next;
            found = true;
        }
    }
    return found;
}

uint32_t raw_socket_fetch_ticket(RawSocket *raw)
{
    uint8_t connect[RAW_SOCKET_CONNECT_BYTES];
    raw_socket_make_connect(connect);
    TicketReply reply = {0};
    int tries = 0;
    do {
        assert_true(tries++ < TICKET_TRIES_MAX);
        raw_socket_send(raw, connect, sizeof connect);
        raw_socket_wait(raw, 0);
    } while (!receive_ticket(raw, &reply));
    return reply.ticket;
}
