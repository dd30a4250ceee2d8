/* The first look at every datagram, and the out-of-band ones that never reach ENet. */
#include <assert.h>
#include <string.h>

#include "common/base/rate.h"
#include "common/base/util.h"
#include "proto/discovery/discovery_packet.h"
#include "proto/transport/datagram.h"
#include "server/net/gateway_parts.h"

enum {
    TICKET_PERIOD_S = 30,
    SLOTS_FOR_REFUSALS = 4,  /* beyond an address's share, so that it can be told why */
    EVICTIONS_PER_POLL = 16, /* each looks at every slot */
};

static const Rate CONNECT_RATE = {.per_s = 2, .burst = 20};
static const Rate QUERY_RATE = {.per_s = 5, .burst = 20};

Allowance *gateway_allowance(Gateway *gateway, Address address)
{
    if (address_is_loopback(address) && !gateway->limit_loopback)
        return NULL;
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)&address.host, sizeof address.host,
                     gateway->hash_key);
    return &gateway->allowances[hash % ADDRESS_BUCKETS];
}

int gateway_origin(Gateway *gateway, Address address)
{
    const Allowance *allowance = gateway_allowance(gateway, address);
    return allowance ? 1 + (int)(allowance - gateway->allowances) : 0;
}

/* A host who lets a whole hall share one address must be able to have them all arrive together. */
static Rate connect_rate(const Gateway *gateway)
{
    return (Rate){CONNECT_RATE.per_s, max_int(CONNECT_RATE.burst, 2 * gateway->peers_per_address)};
}

static bool within_rate(Gateway *gateway, Address from, DatagramKind kind)
{
    Allowance *allowance = gateway_allowance(gateway, from);
    bool within =
        !allowance ||
        (kind == DATAGRAM_CONNECT
             ? rate_take(connect_rate(gateway), &allowance->connects_full_at_s, gateway->now_s)
             : rate_take(QUERY_RATE, &allowance->queries_full_at_s, gateway->now_s));
    gateway->counters.rate_limited += !within;
    return within;
}

static void hear_out_of_band(Gateway *gateway, Address from, const uint8_t *bytes, size_t size)
{
    if (!gateway->handlers.out_of_band) {
        gateway->counters.junk++;
    } else if (within_rate(gateway, from, DATAGRAM_OUT_OF_BAND)) {
        gateway->reply.open = true;
        gateway->reply.to = from;
        gateway->reply.bytes_left = size;
        gateway->handlers.out_of_band(gateway->handlers.context, from,
                                      bytes + OUT_OF_BAND_MARK_BYTES,
                                      size - OUT_OF_BAND_MARK_BYTES);
        gateway->reply.open = false;
    }
}

void gateway_send_out_of_band(Gateway *gateway, Address to, const uint8_t *bytes, size_t size)
{
    uint8_t datagram[LINK_MTU_BYTES];
    ENetBuffer buffer = {.data = datagram, .dataLength = OUT_OF_BAND_MARK_BYTES + size};
    assert(buffer.dataLength <= sizeof datagram);
    if (gateway->reply.open && gateway->reply.to.host == to.host) {
        if (buffer.dataLength > gateway->reply.bytes_left) {
            gateway->counters.rate_limited++;
            return;
        }
        gateway->reply.bytes_left -= buffer.dataLength;
    }
    memset(datagram, OUT_OF_BAND_MARK, OUT_OF_BAND_MARK_BYTES);
    memcpy(datagram + OUT_OF_BAND_MARK_BYTES, bytes, size);
    if (enet_socket_send(gateway->host->socket, &(ENetAddress){to.host, to.port}, &buffer, 1) > 0) {
        gateway->counters.packets_out++;
        gateway->counters.bytes_out += buffer.dataLength;
    } else {
        gateway->counters.socket_errors++;
    }
}

static uint32_t ticket_for(const Gateway *gateway, Address address, int periods_ago)
{
    const uint32_t facts[] = {address.host, address.port,
                              (uint32_t)(gateway->now_s / TICKET_PERIOD_S) - periods_ago};
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)facts, sizeof facts, gateway->hash_key);
    return (uint32_t)hash;
}

/* ENet would give a slot to any forged address, and answer it again and again. So a connect must
 * bear a ticket, which only the owner of its address can have heard. Until then nothing is kept,
 * no allowance is spent, and the one reply is smaller than the request. */
static bool has_ticket(Gateway *gateway, Address from, uint32_t shown)
{
    DiscoveryPacket reply = {
        .kind = DISCOVERY_TICKET, .token = shown, .ticket = ticket_for(gateway, from, 0)};
    if (shown == reply.ticket || shown == ticket_for(gateway, from, 1))
        return true;
    uint8_t bytes[sizeof(ENetProtocolConnect) - OUT_OF_BAND_MARK_BYTES];
    gateway_send_out_of_band(gateway, from, bytes,
                             discovery_packet_encode(&reply, bytes, sizeof bytes));
    return false;
}

/* Counts slots in every state, or a few addresses could hold them all half open. */
static bool within_share(Gateway *gateway, Address from)
{
    if (gateway->peers_per_address == 0 || !gateway_allowance(gateway, from))
        return true;
    int held = 0;
    for (size_t i = 0; i < gateway->host->peerCount; i++) {
        const ENetPeer *peer = &gateway->host->peers[i];
        held += peer->state != ENET_PEER_STATE_DISCONNECTED && peer->address.host == from.host;
    }
    bool within = held < gateway->peers_per_address + SLOTS_FOR_REFUSALS;
    gateway->counters.rate_limited += !within;
    return within;
}

/* Of two who are logging in or leaving, the one nearer to their deadline has stalled for longer.
 * A connect that came in this poll has no stage or deadline yet. */
static double deadline_of(const Peer *peer)
{
    return peer->stage == STAGE_FREE ? INFINITY : peer->deadline_s;
}

/* Of the origin with the most slots that are not admitted, the stalest. NULL unless it has more of
 * them than the newcomer's has. */
static Peer *choose_to_evict(Gateway *gateway, Address newcomer)
{
    uint16_t held[ORIGIN_COUNT] = {0};
    Peer *end = gateway->peers + gateway->host->peerCount, *chosen = NULL;
    for (Peer *peer = gateway->peers; peer < end; peer++)
        if (peer->stage != STAGE_ADMITTED)
            held[peer_origin(gateway, peer)]++;
    int most = held[gateway_origin(gateway, newcomer)];
    for (Peer *peer = gateway->peers; peer < end; peer++) {
        int count = peer->stage == STAGE_ADMITTED ? 0 : held[peer_origin(gateway, peer)];
        if (count > most || (chosen && count == most && deadline_of(peer) < deadline_of(chosen))) {
            chosen = peer;
            most = count;
        }
    }
    return chosen;
}

/* With every slot taken, ENet would ignore the connect, and a few addresses that never finish
 * logging in could keep everybody out. */
static bool make_room(Gateway *gateway, Address newcomer)
{
    for (size_t i = 0; i < gateway->host->peerCount; i++)
        if (gateway->host->peers[i].state == ENET_PEER_STATE_DISCONNECTED)
            return true;
    Peer *evicted =
        gateway->evictions++ < EVICTIONS_PER_POLL ? choose_to_evict(gateway, newcomer) : NULL;
    if (!evicted) {
        gateway->counters.rate_limited++;
        return false;
    }
    gateway->counters.half_open_resets++;
    enet_peer_reset(evicted->enet);
    gateway_set_stage(gateway, evicted, STAGE_FREE);
    return true;
}

/* A NAT may give a client a new port at any time. A fresh sealed packet proves that it is still
 * the same client. A new host is never followed: that would let a client aim us at a stranger. */
static bool comes_from_its_peer(Gateway *gateway, Address from, const Datagram *datagram)
{
    if (datagram->slot >= gateway->host->peerCount)
        return false;
    Peer *peer = &gateway->peers[datagram->slot];
    ENetAddress *known = &peer->enet->address;
    if (peer->enet->state == ENET_PEER_STATE_DISCONNECTED || known->host != from.host)
        return false;
    if (known->port != from.port && peer->stage == STAGE_ADMITTED && datagram->unreliable) {
        Seal trial = peer->handshake.seal;
        uint8_t payload[PAYLOAD_BYTES_MAX];
        size_t size;
        if (seal_open(&trial, CHANNEL_UNRELIABLE, datagram->unreliable, datagram->unreliable_size,
                      payload, &size))
            known->port = from.port;
    }
    return known->port == from.port;
}

static bool passes(Gateway *gateway, Address from, const uint8_t *bytes, size_t size)
{
    Datagram datagram = datagram_inspect(bytes, size);
    switch (datagram.kind) {
    case DATAGRAM_LINK:
        if (comes_from_its_peer(gateway, from, &datagram))
            return true;
        gateway->counters.junk++;
        break;
    case DATAGRAM_CONNECT:
        return has_ticket(gateway, from, datagram.ticket) &&
               within_rate(gateway, from, DATAGRAM_CONNECT) && within_share(gateway, from) &&
               make_room(gateway, from);
    case DATAGRAM_OUT_OF_BAND:
        hear_out_of_band(gateway, from, bytes, size);
        break;
    case DATAGRAM_JUNK:
        gateway->counters.junk++;
        break;
    case DATAGRAM_TRUNCATED:
        gateway->counters.truncated++;
        break;
    case DATAGRAM_OVERSIZED:
        gateway->counters.oversized++;
        break;
    }
    return false;
}

int gateway_screen(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Address from = {host->receivedAddress.host, host->receivedAddress.port};
    return !passes(transport_owner(host), from, host->receivedData, host->receivedDataLength);
}
