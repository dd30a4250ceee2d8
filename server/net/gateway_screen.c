/* The first look at every datagram, and the out-of-band ones that never reach ENet. */
#include <assert.h>
#include <string.h>

#include "common/rate.h"
#include "proto/link/datagram.h"
#include "proto/postcard.h"
#include "server/net/gateway_parts.h"

enum {
    TICKET_PERIOD_S = 30,
    SLOTS_FOR_REFUSALS = 4, /* beyond an address's share, so that it can be told why */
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

static bool within_rate(Gateway *gateway, Address from, DatagramKind kind)
{
    Allowance *allowance = gateway_allowance(gateway, from);
    bool within =
        !allowance || (kind == DATAGRAM_CONNECT
                           ? rate_take(CONNECT_RATE, &allowance->connects_full_at_s, gateway->now_s)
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
    Postcard reply = {
        .kind = POSTCARD_TICKET, .token = shown, .ticket = ticket_for(gateway, from, 0)};
    if (shown == reply.ticket || shown == ticket_for(gateway, from, 1))
        return true;
    uint8_t bytes[sizeof(ENetProtocolConnect) - OUT_OF_BAND_MARK_BYTES];
    gateway_send_out_of_band(gateway, from, bytes, postcard_encode(&reply, bytes, sizeof bytes));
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
               within_rate(gateway, from, DATAGRAM_CONNECT) && within_share(gateway, from);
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
