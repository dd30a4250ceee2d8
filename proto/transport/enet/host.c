#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/prefetch.h"
#include "common/base/util.h"
#include "proto/link/seal.h"
#include "proto/transport/enet/backend.h"
#include "proto/transport/enet/shortcut.h"

enum {
    FRAGMENT_THRESHOLD_BYTES =
        LINK_MTU_BYTES - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
    OUT_OF_ORDER_BYTES_MAX = 256 * 1024, /* held for one peer until earlier packets arrive */
    RESEND_WAIT_MS_MAX = 1000,
    READ_ROUNDS_MAX = 128, /* of up to 256 datagrams each, so that a flood cannot stall the tick */
    CLOCK_LEAD_MS_MAX = 1000,
    EARLY_PING_MS = ENET_PEER_PING_INTERVAL - 50, /* by more than the gap between snapshots */
};

_Static_assert((int)SEALED_BYTES_MAX <= (int)FRAGMENT_THRESHOLD_BYTES, "no payload is fragmented");
_Static_assert((int)UDP_CONNECTIONS_MAX <= (int)ENET_PROTOCOL_MAXIMUM_PEER_ID, "ENet's limit");

/* ENet reads the calendar clock, so a step of that clock would time out or stall every link.
 * Setting ENet's time before each call that reads it puts ENet on the caller's monotonic clock. */
static void set_clock(const UdpTransport *udp)
{
    uint32_t now_ms = (uint32_t)llround(udp->now_s * 1000);
    /* A moment passes before ENet reads the time back, so its last reading may be a little ahead.
     * It ignores an acknowledgement that seems to come before the packet was sent. */
    uint32_t lead_ms = udp->host->serviceTime - now_ms;
    enet_time_set(lead_ms < CLOCK_LEAD_MS_MAX ? udp->host->serviceTime : now_ms);
}

/* ENet's totals are 32 bits wide, so they are moved into ours before they can wrap. */
static void collect_totals(UdpTransport *udp)
{
    ENetHost *host = udp->host;
    TransportCounters *counters = &udp->base.counters;
    counters->bytes_in += host->totalReceivedData;
    counters->bytes_out += host->totalSentData;
    counters->packets_in += host->totalReceivedPackets;
    counters->packets_out += host->totalSentPackets;
    host->totalReceivedData = host->totalSentData = 0;
    host->totalReceivedPackets = host->totalSentPackets = 0;
}

void udp_connection_open(UdpConnection *connection)
{
    connection->open = true;
    connection->base.address = address_from_enet(connection->peer->address);
    /* With equal bounds the time-out does not depend on the number of resends, which versions of
     * ENet count differently. */
    enet_peer_timeout(connection->peer, 0, TRANSPORT_TIMEOUT_MS, TRANSPORT_TIMEOUT_MS);
}

void udp_connection_report_closed(UdpConnection *connection, Refusal why)
{
    if (!connection->open)
        return;
    connection->open = false;
    const TransportHandlers *handlers = &connection->base.transport->handlers;
    handlers->closed(handlers->context, &connection->base, why);
}

void udp_report_out_of_band(UdpTransport *udp, Address from, const Datagram *datagram)
{
    const TransportHandlers *handlers = &udp->base.handlers;
    if (handlers->out_of_band)
        handlers->out_of_band(handlers->context, from, datagram->body, datagram->body_size);
    else
        udp->base.counters.junk++;
}

static bool receive_by_shortcut(UdpTransport *udp, const Datagram *datagram)
{
    if (!udp->outbox || datagram->kind != DATAGRAM_LINK)
        return false;
    UdpConnection *connection = &udp->connections[datagram->slot]; /* the filter has checked it */
    prefetch(connection->base.user, OPAQUE_PREFETCH_BYTES);
    if (!shortcut_accept(connection->peer, udp->host->receivedData, udp->host->receivedDataLength))
        return false;
    const TransportHandlers *handlers = &udp->base.handlers;
    handlers->received(handlers->context, &connection->base, CHANNEL_UNRELIABLE, datagram->body,
                       datagram->body_size);
    return true;
}

/* Returns 1 to keep the datagram from ENet. */
static int ENET_CALLBACK intercept(ENetHost *host, UNUSED ENetEvent *event)
{
    const UdpConnection *first = host->peers[0].data; /* a host has no user pointer of its own */
    UdpTransport *udp = (UdpTransport *)first->base.transport;
    Datagram datagram = datagram_inspect(host->receivedData, host->receivedDataLength);
    if (datagram.kind == DATAGRAM_JUNK)
        udp->base.counters.junk++;
    else if (datagram.kind == DATAGRAM_TRUNCATED)
        udp->base.counters.truncated++;
    else if (datagram.kind == DATAGRAM_OVERSIZED)
        udp->base.counters.oversized++;
    else
        return !udp->role->filter(udp, address_from_enet(host->receivedAddress), &datagram) ||
               receive_by_shortcut(udp, &datagram);
    return 1;
}

/* ENet doubles its wait after every loss, so after a gap of 10 s it would stay silent for another
 * 10 s. It has no setting for this, so the wait is capped here at about a second. */
static void cap_resend_wait(ENetPeer *peer)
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

static void handle_connect(UdpConnection *connection)
{
    ENetPeer *peer = connection->peer;
    /* Some bindings of ENet cannot lower its MTU, so a client may ask for more than it gets. */
    if (peer->mtu < LINK_MTU_BYTES || peer->channelCount != CHANNEL_COUNT) {
        enet_peer_disconnect(peer, REFUSAL_BAD_MESSAGE);
        return;
    }
    peer->mtu = LINK_MTU_BYTES;
    /* With any deceleration, ENet discards unreliable packets whenever the round trip rises. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    const TransportHandlers *handlers = &connection->base.transport->handlers;
    handlers->connected(handlers->context, &connection->base);
}

static void handle_event(const UdpTransport *udp, const ENetEvent *event)
{
    UdpConnection *connection = event->peer->data;
    const TransportHandlers *handlers = &udp->base.handlers;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        handle_connect(connection);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        udp_connection_report_closed(connection, refusal_from_wire(event->data));
    } else {
        handlers->received(handlers->context, &connection->base, (Channel)event->channelID,
                           event->packet->data, event->packet->dataLength);
        enet_packet_destroy(event->packet);
    }
}

static bool is_readable(const ENetHost *host)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(host->socket, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

/* It goes before whatever ENet holds, which has later sequence numbers. */
static void send_outbox(UdpTransport *udp)
{
    if (udp->outbox)
        outbox_send(udp->outbox, udp->host->socket, &udp->base.counters);
}

/* ENet stops reading at a connect, a disconnect, an error, an empty datagram or the 256th.
 * Returns true if it is known to have stopped because the socket was empty. */
static bool read_round(UdpTransport *udp)
{
    ENetEvent event;
    send_outbox(udp);
    set_clock(udp);
    errno = 0;
    int result = enet_host_service(udp->host, &event, 0);
    /* A failure that sets no errno is a datagram that ENet rejected, such as one too big for its
     * buffer. Versions differ in which of those they report, so none is counted. */
    udp->base.counters.socket_errors += result < 0 && errno != 0;
    bool drained = errno == EWOULDBLOCK;
    udp->role->after_read(udp);
    for (; result > 0; result = enet_host_check_events(udp->host, &event))
        handle_event(udp, &event);
    return drained;
}

static void hide_unused_slots(UdpTransport *udp)
{
    ENetHost *host = udp->host;
    while (host->peerCount > 1 && !udp->connections[host->peerCount - 1].open &&
           host->peers[host->peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED)
        host->peerCount--;
}

static void udp_poll(Transport *transport, double now_s)
{
    UdpTransport *udp = (UdpTransport *)transport;
    udp->now_s = now_s;
    /* A server may have many listeners that nobody is using. */
    if (udp->host->peerCount == 1 && !udp->connections[0].open && !is_readable(udp->host))
        return;
    for (int round = 0; round < READ_ROUNDS_MAX; round++)
        if (read_round(udp) || !is_readable(udp->host))
            break;

    for (size_t i = 0; i < udp->host->peerCount; i++) {
        UdpConnection *connection = &udp->connections[i];
        if (!connection->open)
            continue;
        udp->base.counters.answers +=
            connection->acknowledged_ms != connection->peer->lastReceiveTime;
        connection->acknowledged_ms = connection->peer->lastReceiveTime;
        /* ENet raises no event when it gives up on a half-open connection. */
        if (connection->peer->state == ENET_PEER_STATE_DISCONNECTED)
            udp_connection_report_closed(connection, REFUSAL_LINK_LOST);
        else
            cap_resend_wait(connection->peer);
    }
    hide_unused_slots(udp);
    collect_totals(udp);
}

static void udp_flush(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;
    send_outbox(udp);
    set_clock(udp);
    enet_host_flush(udp->host);
    udp->flushes++;
    collect_totals(udp);
}

static void udp_close(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;
    enet_host_destroy(udp->host);
    enet_deinitialize();
    free(udp->outbox);
    free(udp->connections);
    free(udp);
}

static size_t memory_of(const ENetPacket *packet)
{
    return packet->dataLength + sizeof *packet + sizeof(ENetOutgoingCommand);
}

static void ENET_CALLBACK on_packet_freed(ENetPacket *packet)
{
    UdpConnection *connection = packet->userData;
    connection->queued_bytes -= memory_of(packet);
}

static void send_by_enet(UdpConnection *connection, Channel channel, const uint8_t *bytes,
                         size_t size)
{
    ENetPacket *packet = enet_packet_create(
        bytes, size, channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0);

    connection->queued_bytes += memory_of(packet);
    packet->userData = connection;
    packet->freeCallback = on_packet_freed;
    if (enet_peer_send(connection->peer, (enet_uint8)channel, packet) != 0)
        enet_packet_destroy(packet);
}

static bool send_by_shortcut(UdpTransport *udp, ENetPeer *peer, const uint8_t *bytes, size_t size)
{
    uint8_t header[SHORTCUT_HEADER_BYTES];
    if (!udp->outbox || !shortcut_write_header(peer, header, size))
        return false;
    if (!outbox_has_room(udp->outbox, sizeof header + size))
        send_outbox(udp);
    uint8_t *datagram = outbox_add(udp->outbox, peer->address, sizeof header + size);
    memcpy(datagram, header, sizeof header);
    memcpy(datagram + sizeof header, bytes, size);
    return true;
}

/* ENet's own ping would be a datagram to itself. One that is a little early shares a packet's. */
static bool ping_if_nearly_due(ENetPeer *peer)
{
    bool due = (int32_t)(peer->host->serviceTime - peer->lastReceiveTime) >= EARLY_PING_MS &&
               enet_list_empty(&peer->sentReliableCommands);
    if (due)
        enet_peer_ping(peer);
    return due;
}

/* An unreliable packet takes the shortcut, unless it can share a datagram that ENet will send. */
static void udp_send(TransportConnection *base, Channel channel, const uint8_t *bytes, size_t size)
{
    UdpConnection *connection = (UdpConnection *)base;
    UdpTransport *udp = (UdpTransport *)base->transport;
    uint32_t next_flush = udp->flushes + 1;
    if (channel == CHANNEL_UNRELIABLE && connection->awaited_flush != next_flush &&
        !ping_if_nearly_due(connection->peer) &&
        send_by_shortcut(udp, connection->peer, bytes, size))
        return;
    connection->awaited_flush = next_flush;
    send_by_enet(connection, channel, bytes, size);
}

static void udp_disconnect(TransportConnection *base, Refusal why)
{
    set_clock((UdpTransport *)base->transport);
    enet_peer_disconnect_later(((UdpConnection *)base)->peer, why);
}

static void udp_abort(TransportConnection *base, Refusal why)
{
    UdpConnection *connection = (UdpConnection *)base;
    connection->open = false;
    if (why == REFUSAL_NONE) {
        enet_peer_reset(connection->peer);
    } else {
        set_clock((UdpTransport *)base->transport);
        enet_peer_disconnect_now(connection->peer, why);
    }
}

static size_t udp_queued_bytes(const TransportConnection *base)
{
    return ((const UdpConnection *)base)->queued_bytes;
}

static int udp_round_trip_ms(const TransportConnection *base)
{
    return (int)((const UdpConnection *)base)->peer->roundTripTime;
}

static const TransportOps UDP_OPS = {
    .name = "udp",
    .poll = udp_poll,
    .flush = udp_flush,
    .close = udp_close,
    .send = udp_send,
    .disconnect = udp_disconnect,
    .abort = udp_abort,
    .queued_bytes = udp_queued_bytes,
    .round_trip_ms = udp_round_trip_ms,
};

UdpTransport *udp_transport_open(const ENetAddress *local, size_t slots, const UdpRole *role)
{
    if (sodium_init() < 0 || !udp_library_start())
        return NULL;
    ENetHost *host = enet_host_create(local, slots, CHANNEL_COUNT, 0, 0);
    if (!host)
        return NULL;
    socket_ignore_bounces((SocketHandle)host->socket);
    host->mtu = LINK_MTU_BYTES;
    host->maximumPacketSize = SEALED_BYTES_MAX;
    host->maximumWaitingData = OUT_OF_ORDER_BYTES_MAX;
    host->intercept = intercept;
    host->serviceTime = 0; /* which ENet leaves unset until its first call */

    UdpTransport *udp = allocate(1, sizeof *udp);
    *udp = (UdpTransport){.base.ops = &UDP_OPS,
                          .role = role,
                          .host = host,
                          .capacity = slots,
                          .socket = {host->socket},
                          .connections = allocate(slots, sizeof(UdpConnection))};
    for (size_t i = 0; i < slots; i++) {
        ENetPeer *peer = &host->peers[i];
        enet_peer_reset(peer); /* before 1.3.18, a slot takes the host's MTU only at a reset */
        udp->connections[i] = (UdpConnection){.base.transport = &udp->base, .peer = peer};
        peer->data = &udp->connections[i];
    }
    return udp;
}

UdpSocket *udp_transport_socket(Transport *transport)
{
    return &((UdpTransport *)transport)->socket;
}
