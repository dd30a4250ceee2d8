#include "server/net/gateway.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/prefetch.h"
#include "common/base/util.h"
#include "server/net/gateway_internal.h"

enum { QUEUED_BYTES_MAX = 512 * 1024 }; /* for one peer, unsent or unacknowledged */

static const double STAGE_LIMITS_S[] = {
    [STAGE_HALF_OPEN] = 10, [STAGE_HELLO] = 10, [STAGE_LOGIN] = 10, [STAGE_CLOSING] = 3};

static const RateLimit PAYLOAD_RATES[CHANNEL_COUNT] = {
    [CHANNEL_RELIABLE] = {.per_s = 60, .burst = 240},
    [CHANNEL_UNRELIABLE] = {.per_s = 120, .burst = 240},
};

Gateway *gateway_open(const GatewayOptions *options, Error *error)
{
    if (options->slots < 1 || options->slots > GATEWAY_SLOTS_MAX) {
        error_set(error, "a server holds 1 to %d pilots and spectators, not %d", GATEWAY_SLOTS_MAX,
                  options->slots);
        return NULL;
    }
    Gateway *gateway = allocate(1, sizeof *gateway);
    gateway->capacity = options->slots + SPARE_SLOTS;
    gateway->peers = allocate(gateway->capacity, sizeof *gateway->peers);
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
    gateway_flush(gateway);
    for (Peer *peer = gateway->peers; peer < gateway->peers + gateway->peers_used; peer++)
        if (peer->stage != STAGE_FREE)
            gateway_abort(gateway, peer,
                          peer->stage == STAGE_CLOSING ? peer->close_reason : REFUSAL_SHUTDOWN);
    for (int i = 0; i < gateway->listener_count; i++)
        transport_close(gateway->listeners[i]);
    free(gateway->peers);
    free(gateway);
}

void gateway_set_stage(Gateway *gateway, Peer *peer, Stage stage)
{
    gateway->admitted += (stage == STAGE_ADMITTED) - (peer->stage == STAGE_ADMITTED);
    peer->stage = stage;
    peer->lingering = false;
    peer->deadline_s = gateway->now_s + STAGE_LIMITS_S[stage];
    free(peer->pending);
    peer->pending = NULL;
}

void gateway_abort(Gateway *gateway, Peer *peer, Refusal why)
{
    transport_abort(peer->connection, why);
    gateway_set_stage(gateway, peer, STAGE_FREE);
}

void gateway_disconnect(Gateway *gateway, Peer *peer, Refusal why)
{
    if (peer->stage == STAGE_FREE || peer->stage == STAGE_CLOSING)
        return;
    gateway_set_stage(gateway, peer, STAGE_CLOSING);
    peer->close_reason = why;
    transport_disconnect(peer->connection, why);
}

void gateway_disconnect_after(Gateway *gateway, Peer *peer, Refusal why, double seconds)
{
    if (peer->stage == STAGE_FREE || peer->stage == STAGE_CLOSING)
        return;
    gateway_set_stage(gateway, peer, STAGE_CLOSING);
    peer->close_reason = why;
    peer->lingering = true;
    peer->deadline_s = gateway->now_s + seconds;
}

/* Disconnects an admitted peer on the gateway's own account, so the owner must be told. */
static void expel(Gateway *gateway, Peer *peer, Refusal why)
{
    gateway_disconnect(gateway, peer, why);
    gateway->handlers.left(gateway->handlers.context, peer, why);
}

static void receive_payload(Gateway *gateway, Peer *peer, Channel channel, const uint8_t *sealed,
                            size_t sealed_size)
{
    uint8_t payload[PAYLOAD_BYTES_MAX];
    size_t size;
    prefetch(peer->user, CACHE_LINE_BYTES); /* while the payload is decrypted */
    /* The seal is checked first, so that forged packets cannot use up the peer's rate limit. */
    if (!seal_decrypt(&peer->handshake.seal, channel, sealed, sealed_size, payload, &size)) {
        gateway->counters.bad_seal++;
    } else if (!rate_take(PAYLOAD_RATES[channel], &peer->payloads_full_at_s[channel],
                          gateway->now_s)) {
        gateway->counters.rate_limited++;
        if (channel == CHANNEL_RELIABLE) /* which may not skip a payload */
            expel(gateway, peer, REFUSAL_FLOOD);
    } else if (size > 0 && !peer->login_deferred) {
        gateway->handlers.payload(gateway->handlers.context, peer, channel, payload, size);
    }
}

Peer *gateway_find_free_peer(Gateway *gateway)
{
    for (int i = 0; i < gateway->capacity; i++)
        if (gateway->peers[i].stage == STAGE_FREE)
            return &gateway->peers[i];
    return NULL;
}

static bool on_admit(void *context, Address from, Via via)
{
    return gateway_admit(context, from, via);
}

static void on_opened(void *context, TransportConnection *connection)
{
    Gateway *gateway = context;
    Peer *peer = gateway_find_free_peer(gateway);
    assert(peer); /* gateway_admit made sure of one */
    gateway->peers_used = max_int(gateway->peers_used, (int)(peer - gateway->peers) + 1);
    *peer = (Peer){.connection = connection};
    connection->user = peer;
    gateway_set_stage(gateway, peer, STAGE_HALF_OPEN);
}

static void on_connected(void *context, TransportConnection *connection)
{
    gateway_start_login(context, connection->user);
}

static void on_received(void *context, TransportConnection *connection, Channel channel,
                        const uint8_t *bytes, size_t size)
{
    Peer *peer = connection->user;
    if (peer->stage == STAGE_ADMITTED)
        receive_payload(context, peer, channel, bytes, size);
    else if (peer->stage == STAGE_HELLO || peer->stage == STAGE_LOGIN)
        gateway_receive_handshake(context, peer, channel, bytes, size);
}

static void on_closed(void *context, TransportConnection *connection, Refusal why)
{
    Gateway *gateway = context;
    Peer *peer = connection->user;
    bool admitted = peer->stage == STAGE_ADMITTED;
    gateway_set_stage(gateway, peer, STAGE_FREE);
    if (admitted)
        gateway->handlers.left(gateway->handlers.context, peer,
                               why == REFUSAL_LINK_LOST ? why : REFUSAL_QUIT);
}

static bool is_authentic(UNUSED void *context, TransportConnection *connection,
                         const uint8_t *bytes, size_t size)
{
    const Peer *peer = connection->user;
    Seal trial = peer->handshake.seal; /* a copy, so that the packet still opens on delivery */
    uint8_t payload[PAYLOAD_BYTES_MAX];
    return peer->stage == STAGE_ADMITTED &&
           seal_decrypt(&trial, CHANNEL_UNRELIABLE, bytes, size, payload, &(size_t){0});
}

void gateway_add_listener(Gateway *gateway, Transport *listener)
{
    assert(gateway->listener_count < LISTENERS_MAX);
    listener->handlers = (TransportHandlers){.admit = on_admit,
                                             .opened = on_opened,
                                             .connected = on_connected,
                                             .received = on_received,
                                             .closed = on_closed,
                                             .is_authentic = is_authentic,
                                             .context = gateway};
    gateway->listeners[gateway->listener_count++] = listener;
}

int gateway_capacity(const Gateway *gateway)
{
    return gateway->capacity;
}

static void enforce_deadline(Gateway *gateway, Peer *peer)
{
    if (peer->stage == STAGE_HALF_OPEN) {
        gateway->counters.half_open_resets++;
        gateway_abort(gateway, peer, REFUSAL_NONE);
    } else if (peer->lingering) {
        gateway_set_stage(gateway, peer, STAGE_CLOSING);
        transport_disconnect(peer->connection, peer->close_reason);
    } else if (peer->stage == STAGE_CLOSING) {
        gateway_abort(gateway, peer, peer->close_reason);
    } else {
        gateway->counters.refused++;
        gateway_disconnect(gateway, peer, REFUSAL_TOO_SLOW);
    }
}

void gateway_poll(Gateway *gateway, double now_s)
{
    gateway->now_s = now_s;
    gateway->evictions = 0;
    for (int i = 0; i < gateway->listener_count; i++) {
        gateway->polled_listener = i;
        transport_poll(gateway->listeners[i], now_s);
    }
    gateway_run_handshakes(gateway);
    for (Peer *peer = gateway->peers; peer < gateway->peers + gateway->peers_used; peer++) {
        if (peer->stage == STAGE_ADMITTED) {
            if (peer->close_reason != REFUSAL_NONE)
                expel(gateway, peer, peer->close_reason);
        } else if (peer->stage != STAGE_FREE && now_s >= peer->deadline_s) {
            enforce_deadline(gateway, peer);
        }
    }
    while (gateway->peers_used > 0 && gateway->peers[gateway->peers_used - 1].stage == STAGE_FREE)
        gateway->peers_used--;
}

void gateway_send(Gateway *gateway, Peer *peer, Channel channel, const uint8_t *bytes, size_t size)
{
    assert(size <= PAYLOAD_BYTES_MAX);
    if (peer->stage != STAGE_ADMITTED || peer->close_reason != REFUSAL_NONE)
        return;
    uint8_t sealed[SEALED_BYTES_MAX];
    prefetch(peer->connection, CACHE_LINE_BYTES); /* while the payload is encrypted */
    if (!seal_encrypt(&peer->handshake.seal, channel, bytes, size, sealed)) {
        peer->close_reason = REFUSAL_LINK_LOST;
    } else if (transport_queued_bytes(peer->connection) > QUEUED_BYTES_MAX) {
        gateway->counters.rate_limited++;
        peer->close_reason = REFUSAL_TOO_SLOW;
    } else {
        transport_send(peer->connection, channel, sealed, size + SEAL_OVERHEAD_BYTES);
    }
}

void gateway_flush(Gateway *gateway)
{
    for (int i = 0; i < gateway->listener_count; i++)
        transport_flush(gateway->listeners[i]);
}

void gateway_set_password(Gateway *gateway, const char *password)
{
    gateway->password = password_from_text(password);
}

void gateway_set_peers_per_address(Gateway *gateway, int peers)
{
    gateway->peers_per_address = peers;
}

bool gateway_busy(const Gateway *gateway)
{
    for (int i = 0; i < gateway->peers_used; i++)
        if (gateway->peers[i].stage != STAGE_FREE)
            return true;
    return false;
}

GatewayCounters gateway_counters(const Gateway *gateway)
{
    GatewayCounters total = gateway->counters;
    for (int i = 0; i < gateway->listener_count; i++) {
        const TransportCounters *counters = &gateway->listeners[i]->counters;
        total.junk += counters->junk;
        total.truncated += counters->truncated;
        total.oversized += counters->oversized;
        total.socket_errors += counters->socket_errors;
        total.bytes_in += counters->bytes_in;
        total.bytes_out += counters->bytes_out;
        total.packets_in += counters->packets_in;
        total.packets_out += counters->packets_out;
    }
    return total;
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
    return peer->connection->address;
}

Via peer_via(const Peer *peer)
{
    return peer->connection->via;
}

int peer_round_trip_ms(const Peer *peer)
{
    return transport_round_trip_ms(peer->connection);
}
