#include "proto/transport/transport.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>

enum {
    FRAGMENT_THRESHOLD_BYTES =
        LINK_MTU_BYTES - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
    WAITING_BYTES_MAX = 256 * 1024, /* a peer's packets that arrived ahead of their turn */
    RESEND_WAIT_MS_MAX = 1000,
    DRAIN_ROUNDS_MAX = 128, /* of up to 256 datagrams: a flood must not starve the tick */
};

_Static_assert((int)SEALED_BYTES_MAX <= (int)FRAGMENT_THRESHOLD_BYTES, "no payload is fragmented");

ENetHost *transport_open(const ENetAddress *address, size_t slots, ENetInterceptCallback screen,
                         void *owner)
{
    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(address, slots, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host)
        return NULL;
    host->mtu = LINK_MTU_BYTES;
    for (size_t i = 0; i < slots; i++)
        enet_peer_reset(&host->peers[i]); /* a slot takes the host's MTU only now */
    host->maximumPacketSize = SEALED_BYTES_MAX;
    host->maximumWaitingData = WAITING_BYTES_MAX;
    host->intercept = screen;
    host->compressor.context = owner; /* ENet ignores it while there is no compressor */
    return host;
}

void transport_close(ENetHost *host)
{
    enet_host_destroy(host);
    enet_deinitialize();
}

void *transport_owner(const ENetHost *host)
{
    return host->compressor.context;
}

ENetPeer *transport_connect(ENetHost *host, ENetAddress server, uint32_t ticket)
{
    enet_peer_reset(&host->peers[0]);
    ENetPeer *peer = enet_host_connect(host, &server, CHANNEL_COUNT, ticket);
    if (!peer)
        abort();
    return peer;
}

void transport_tune(ENetPeer *peer)
{
    /* With any deceleration, ENet discards unreliable packets whenever the round trip rises. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, LINK_TIMEOUT_MS, LINK_TIMEOUT_MS);
}

void transport_hasten(ENetPeer *peer)
{
    uint32_t wait_ms = RESEND_WAIT_MS_MAX + peer->roundTripTime;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator i = enet_list_begin(sent); i != enet_list_end(sent);
         i = enet_list_next(i)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)i;
        if (command->roundTripTimeout > wait_ms) {
            command->roundTripTimeout = wait_ms;
            peer->nextTimeout = peer->host->serviceTime;
        }
    }
}

static bool is_readable(const ENetHost *host)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(host->socket, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

DrainFaults transport_drain(ENetHost *host, void (*handle)(void *owner, const ENetEvent *event))
{
    /* ENet stops reading at a connect, a disconnect, an error, an empty datagram or the 256th. */
    DrainFaults faults = {0};
    int rounds = 0;
    do {
        ENetEvent event;
        errno = 0;
        int result = enet_host_service(host, &event, 0);
        faults.oversized += result < 0 && errno == 0;
        faults.socket_errors += result < 0 && errno != 0;
        for (; result > 0; result = enet_host_check_events(host, &event)) {
            handle(transport_owner(host), &event);
            if (event.packet)
                enet_packet_destroy(event.packet);
        }
    } while (++rounds < DRAIN_ROUNDS_MAX && is_readable(host));
    return faults;
}

static ENetPacket *create_packet(Channel channel, const uint8_t *bytes, size_t size)
{
    ENetPacket *packet = enet_packet_create(
        bytes, size, channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (!packet)
        abort();
    return packet;
}

ENetPacket *transport_seal(Seal *seal, Channel channel, const uint8_t *payload, size_t size)
{
    assert(size <= PAYLOAD_BYTES_MAX);
    ENetPacket *packet = create_packet(channel, NULL, size + SEAL_OVERHEAD_BYTES);
    if (seal_close(seal, channel, payload, size, packet->data))
        return packet;
    enet_packet_destroy(packet);
    return NULL;
}

void transport_send(ENetPeer *peer, Channel channel, ENetPacket *packet)
{
    if (enet_peer_send(peer, (enet_uint8)channel, packet) != 0)
        enet_packet_destroy(packet);
}

void transport_send_plain(ENetPeer *peer, const uint8_t *bytes, size_t size)
{
    transport_send(peer, CHANNEL_RELIABLE, create_packet(CHANNEL_RELIABLE, bytes, size));
}

Refusal transport_refusal(const ENetEvent *event)
{
    /* A timeout carries 0. */
    return event->data > REFUSAL_NONE && event->data < REFUSAL_LINK_LOST ? (Refusal)event->data
                                                                         : REFUSAL_LINK_LOST;
}
