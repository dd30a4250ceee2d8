#include "tests/support/raw_socket.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/discovery/discovery_packet.h"
#include "tests/support/check.h"

enum { TICKET_TRIES_MAX = 100000 };

RawSocket raw_socket_open(Gateway *gateway)
{
    return raw_socket_open_from(gateway, 0);
}

RawSocket raw_socket_open_from(Gateway *gateway, int neighbour)
{
    Address here = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK + (uint32_t)neighbour), 0};
    RawSocket raw_socket = {.gateway = gateway, .socket = discovery_socket_open(here, false)};
    assert_true(raw_socket.socket != ENET_SOCKET_NULL);
    return raw_socket;
}

void raw_socket_close(RawSocket *raw_socket)
{
    enet_socket_destroy(raw_socket->socket);
}

void raw_socket_send(RawSocket *raw_socket, const void *bytes, size_t size)
{
    ENetAddress to = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), gateway_port(raw_socket->gateway)};
    ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    assert_int_equal(enet_socket_send(raw_socket->socket, &to, &buffer, 1), size);
}

void raw_socket_wait(RawSocket *raw_socket, double seconds)
{
    raw_socket->now_s += seconds;
    enet_time_set(enet_time_get() + (uint32_t)(seconds * 1000));
    gateway_poll(raw_socket->gateway, raw_socket->now_s);
    gateway_flush(raw_socket->gateway);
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

static void keep_ticket(void *kept, UNUSED Address from, const DiscoveryPacket *packet)
{
    if (packet->kind == DISCOVERY_TICKET)
        *(DiscoveryPacket *)kept = *packet;
}

uint32_t raw_socket_fetch_ticket(RawSocket *raw_socket)
{
    uint8_t connect[RAW_SOCKET_CONNECT_BYTES];
    raw_socket_make_connect(connect);
    DiscoveryPacket kept = {0};
    for (int tries = 0; kept.kind != DISCOVERY_TICKET; tries++) {
        assert_true(tries < TICKET_TRIES_MAX);
        raw_socket_send(raw_socket, connect, sizeof connect);
        raw_socket_wait(raw_socket, 0);
        discovery_socket_drain(raw_socket->socket, keep_ticket, &kept);
    }
    return kept.ticket;
}
