#include "server/net/gateway.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/rate.h"
#include "common/base/util.h"
#include "server/net/gateway_parts.h"

enum {
    SPARE_SLOTS = 64,              /* for those who are logging in, being refused or leaving */
    QUEUED_BYTES_MAX = 512 * 1024, /* to one peer, unsent or unacknowledged */
};

_Static_assert(GATEWAY_SLOTS_MAX + SPARE_SLOTS <= ENET_PROTOCOL_MAXIMUM_PEER_ID, "ENet's limit");

static const double STAGE_LIMITS_S[] = {
    [STAGE_HALF_OPEN] = 10, [STAGE_HELLO] = 10, [STAGE_LOGIN] = 10, [STAGE_CLOSING] = 3};

static const Rate PAYLOAD_RATES[CHANNEL_COUNT] = {
    [CHANNEL_RELIABLE] = {.per_s = 60, .burst = 240},
    [CHANNEL_UNRELIABLE] = {.per_s = 120, .burst = 240},
};

Gateway *gateway_open(const GatewayOptions *options, Error *error)
{
    const char *bind = options->bind && options->bind[0] ? options->bind : "0.0.0.0";
    ENetAddress address = {.port = options->port};
    if (uv_inet_pton(AF_INET, bind, &address.host) != 0) {
        error_set(error, "cannot listen on \"%s\": it is not an IPv4 address", bind);
        return NULL;
    }
    if (options->slots < 1 || options->slots > GATEWAY_SLOTS_MAX) {
        error_set(error, "a server holds 1 to %d pilots and spectators, not %d", GATEWAY_SLOTS_MAX,
                  options->slots);
        return NULL;
    }
    Gateway *gateway = allocate(1, sizeof *gateway);
    size_t count = (size_t)options->slots + SPARE_SLOTS;
    gateway->host = transport_open(&address, count, gateway_screen, gateway);
    if (!gateway->host) {
        error_set(error, "cannot listen on %s, UDP port %d: %s%s", bind, options->port,
                  strerror(errno), errno == EADDRINUSE ? ". Is another server running?" : "");
        free(gateway);
        return NULL;
    }
    enet_socket_set_option(gateway->host->socket, ENET_SOCKOPT_RCVBUF, GATEWAY_BUFFER_BYTES);
    enet_socket_set_option(gateway->host->socket, ENET_SOCKOPT_SNDBUF, GATEWAY_BUFFER_BYTES);

    gateway->peers = allocate(count, sizeof *gateway->peers);
    for (size_t i = 0; i < count; i++)
        gateway->peers[i].enet = &gateway->host->peers[i];
    gateway->identity = *options->identity;
    gateway->handlers = options->handlers;
    gateway->slots = options->slots;
    gateway->peers_per_address = options->peers_per_address;
    gateway->limit_loopback = options->limit_loopback;
    gateway_set_password(gateway, options->password);
    crypto_shorthash_keygen(gateway->hash_key);
    return gateway;
}

void gateway_close(Gateway *gateway)
{
    if (!gateway)
        return;
    enet_host_flush(gateway->host);
    for (size_t i = 0; i < gateway->host->peerCount; i++) {
        Peer *peer = &gateway->peers[i];
        enet_peer_disconnect_now(peer->enet,
                                 peer->stage == STAGE_CLOSING ? peer->doom : REFUSAL_SHUTDOWN);
        free(peer->waiting);
    }
    transport_close(gateway->host);
    free(gateway->peers);
    free(gateway);
}

void gateway_set_stage(Gateway *gateway, Peer *peer, Stage stage)
{
    gateway->admitted += (stage == STAGE_ADMITTED) - (peer->stage == STAGE_ADMITTED);
    peer->stage = stage;
    peer->deadline_s = gateway->now_s + STAGE_LIMITS_S[stage];
    free(peer->waiting);
    peer->waiting = NULL;
}

void gateway_disconnect(Gateway *gateway, Peer *peer, Refusal why)
{
    if (peer->stage == STAGE_FREE || peer->stage == STAGE_CLOSING)
        return;
    gateway_set_stage(gateway, peer, STAGE_CLOSING);
    peer->doom = why;
    enet_peer_disconnect_later(peer->enet, why);
}

static void expel(Gateway *gateway, Peer *peer, Refusal why)
{
    gateway_disconnect(gateway, peer, why);
    gateway->handlers.left(gateway->handlers.context, peer, why);
}

static void hear_payload(Gateway *gateway, Peer *peer, Channel channel, const ENetPacket *packet)
{
    uint8_t payload[PAYLOAD_BYTES_MAX];
    size_t size;
    /* The seal comes first, so that forged packets cannot spend the peer's allowance. */
    if (!seal_open(&peer->handshake.seal, channel, packet->data, packet->dataLength, payload,
                   &size)) {
        gateway->counters.bad_seal++;
    } else if (!rate_take(PAYLOAD_RATES[channel], &peer->full_at_s[channel], gateway->now_s)) {
        gateway->counters.rate_limited++;
        if (channel == CHANNEL_RELIABLE) /* skipping one would break the promise of the channel */
            expel(gateway, peer, REFUSAL_FLOOD);
    } else if (size > 0) {
        gateway->handlers.payload(gateway->handlers.context, peer, channel, payload, size);
    }
}

static void hear_goodbye(Gateway *gateway, Peer *peer, Refusal why)
{
    bool admitted = peer->stage == STAGE_ADMITTED;
    gateway_set_stage(gateway, peer, STAGE_FREE);
    if (admitted)
        gateway->handlers.left(gateway->handlers.context, peer,
                               why == REFUSAL_LINK_LOST ? why : REFUSAL_QUIT);
}

static void handle_event(void *owner, const ENetEvent *event)
{
    Gateway *gateway = owner;
    Peer *peer = &gateway->peers[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_CONNECT)
        gateway_greet(gateway, peer);
    else if (event->type == ENET_EVENT_TYPE_DISCONNECT)
        hear_goodbye(gateway, peer, transport_refusal(event));
    else if (peer->stage == STAGE_ADMITTED)
        hear_payload(gateway, peer, event->channelID, event->packet);
    else if (peer->stage == STAGE_HELLO || peer->stage == STAGE_LOGIN)
        gateway_hear_handshake(gateway, peer, event);
}

/* Does what no event prompts: ENet raises none for a half-open connect, and knows no deadlines. */
static void tend(Gateway *gateway, Peer *peer)
{
    bool half_open = peer->enet->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
    bool late = gateway->now_s >= peer->deadline_s;
    if (peer->stage != STAGE_FREE)
        transport_hasten(peer->enet);
    switch (peer->stage) {
    case STAGE_FREE:
        if (half_open)
            gateway_set_stage(gateway, peer, STAGE_HALF_OPEN);
        break;
    case STAGE_HALF_OPEN:
        if (half_open && late) {
            gateway->counters.half_open_resets++;
            enet_peer_reset(peer->enet);
        }
        if (!half_open || late)
            gateway_set_stage(gateway, peer, STAGE_FREE);
        break;
    case STAGE_HELLO:
    case STAGE_LOGIN:
        gateway->counters.refused += late;
        if (late)
            gateway_disconnect(gateway, peer, REFUSAL_TOO_SLOW);
        break;
    case STAGE_ADMITTED:
        if (peer->doom != REFUSAL_NONE)
            expel(gateway, peer, peer->doom);
        break;
    case STAGE_CLOSING:
        if (late) {
            enet_peer_disconnect_now(peer->enet, peer->doom);
            gateway_set_stage(gateway, peer, STAGE_FREE);
        }
        break;
    }
}

/* ENet's totals are 32 bits wide, so they are moved into ours before they can wrap. */
static void collect_totals(Gateway *gateway)
{
    ENetHost *host = gateway->host;
    gateway->counters.bytes_in += host->totalReceivedData;
    gateway->counters.bytes_out += host->totalSentData;
    gateway->counters.packets_in += host->totalReceivedPackets;
    gateway->counters.packets_out += host->totalSentPackets;
    host->totalReceivedData = host->totalSentData = 0;
    host->totalReceivedPackets = host->totalSentPackets = 0;
}

void gateway_poll(Gateway *gateway, double now_s)
{
    gateway->now_s = now_s;
    gateway->evictions = 0;
    DrainFaults faults = transport_drain(gateway->host, handle_event);
    gateway->counters.oversized += faults.oversized;
    gateway->counters.socket_errors += faults.socket_errors;
    gateway_run_handshakes(gateway);
    for (size_t i = 0; i < gateway->host->peerCount; i++)
        tend(gateway, &gateway->peers[i]);
    collect_totals(gateway);
}

static size_t memory_of(const ENetPacket *packet)
{
    return packet->dataLength + sizeof *packet + sizeof(ENetOutgoingCommand);
}

static void unqueue(ENetPacket *packet)
{
    Peer *peer = packet->userData;
    peer->queued_bytes -= memory_of(packet);
}

void gateway_send(Gateway *gateway, Peer *peer, Channel channel, const uint8_t *bytes, size_t size)
{
    if (peer->stage != STAGE_ADMITTED || peer->doom != REFUSAL_NONE)
        return;
    if (peer->queued_bytes > QUEUED_BYTES_MAX) {
        gateway->counters.rate_limited++;
        peer->doom = REFUSAL_TOO_SLOW;
        return;
    }
    ENetPacket *packet = transport_seal(&peer->handshake.seal, channel, bytes, size);
    if (!packet) {
        peer->doom = REFUSAL_LINK_LOST;
        return;
    }
    peer->queued_bytes += memory_of(packet);
    packet->userData = peer;
    packet->freeCallback = unqueue;
    transport_send(peer->enet, channel, packet);
}

void gateway_flush(Gateway *gateway)
{
    enet_host_flush(gateway->host);
    collect_totals(gateway);
}

void gateway_set_password(Gateway *gateway, const char *password)
{
    gateway->password = password_from_text(password);
}

uint16_t gateway_port(const Gateway *gateway)
{
    return gateway->host->address.port;
}

static int granted_bytes(const Gateway *gateway, int option)
{
    int bytes = 0;
    getsockopt(gateway->host->socket, SOL_SOCKET, option, &bytes, &(socklen_t){sizeof bytes});
    return bytes / 2; /* Linux reports as much again for its own bookkeeping */
}

int gateway_buffer_bytes(const Gateway *gateway)
{
    return min_int(granted_bytes(gateway, SO_RCVBUF), granted_bytes(gateway, SO_SNDBUF));
}

int gateway_socket(const Gateway *gateway)
{
    return gateway->host->socket;
}

bool gateway_busy(const Gateway *gateway)
{
    for (size_t i = 0; i < gateway->host->peerCount; i++)
        if (gateway->peers[i].stage != STAGE_FREE)
            return true;
    return false;
}

GatewayCounters gateway_counters(const Gateway *gateway)
{
    return gateway->counters;
}

void peer_set_user(Peer *peer, void *user)
{
    peer->user = user;
}

void *peer_user(const Peer *peer)
{
    return peer->user;
}

Address peer_address(const Peer *peer)
{
    return (Address){peer->enet->address.host, peer->enet->address.port};
}

int peer_origin(Gateway *gateway, const Peer *peer)
{
    return gateway_origin(gateway, peer_address(peer));
}

int peer_round_trip_ms(const Peer *peer)
{
    return (int)peer->enet->roundTripTime;
}
