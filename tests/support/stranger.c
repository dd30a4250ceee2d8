#include "tests/support/stranger.h"

#include <string.h>

#include "common/util.h"
#include "proto/postcard.h"
#include "tests/support/check.h"

enum { TICKET_TRIES_MAX = 100000 };

Stranger stranger_open(Gateway *gateway)
{
    return stranger_open_from(gateway, 0);
}

Stranger stranger_open_from(Gateway *gateway, int neighbour)
{
    Address here = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK + (uint32_t)neighbour), 0};
    Stranger stranger = {.gateway = gateway, .socket = postcard_open(here, false)};
    assert_true(stranger.socket != ENET_SOCKET_NULL);
    return stranger;
}

void stranger_close(Stranger *stranger)
{
    enet_socket_destroy(stranger->socket);
}

void stranger_send(Stranger *stranger, const void *bytes, size_t size)
{
    ENetAddress to = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), gateway_port(stranger->gateway)};
    ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    assert_int_equal(enet_socket_send(stranger->socket, &to, &buffer, 1), size);
}

void stranger_wait(Stranger *stranger, double seconds)
{
    stranger->now_s += seconds;
    enet_time_set(enet_time_get() + (uint32_t)(seconds * 1000));
    gateway_poll(stranger->gateway, stranger->now_s);
    gateway_flush(stranger->gateway);
}

void stranger_make_connect(uint8_t bytes[STRANGER_CONNECT_BYTES])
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

void stranger_put_ticket(uint8_t bytes[STRANGER_CONNECT_BYTES], uint32_t ticket)
{
    ticket = ENET_HOST_TO_NET_32(ticket);
    memcpy(bytes + sizeof(ENetProtocolHeader) + offsetof(ENetProtocolConnect, data), &ticket,
           sizeof ticket);
}

static void keep_ticket(void *kept, UNUSED Address from, const Postcard *postcard)
{
    if (postcard->kind == POSTCARD_TICKET)
        *(Postcard *)kept = *postcard;
}

uint32_t stranger_fetch_ticket(Stranger *stranger)
{
    uint8_t connect[STRANGER_CONNECT_BYTES];
    stranger_make_connect(connect);
    Postcard kept = {0};
    for (int tries = 0; kept.kind != POSTCARD_TICKET; tries++) {
        assert_true(tries < TICKET_TRIES_MAX);
        stranger_send(stranger, connect, sizeof connect);
        stranger_wait(stranger, 0);
        postcard_drain(stranger->socket, keep_ticket, &kept);
    }
    return kept.ticket;
}
