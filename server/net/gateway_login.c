/* Takes a peer through the handshake, from connected to admitted. */
#include "common/base/util.h"
#include "server/net/gateway_internal.h"

/* Each handshake message costs up to 0.1 ms of public-key arithmetic. The limit is per second and
 * not per poll, so that a crowd gets in just as soon at a busy server, which polls less often. */
static const RateLimit HANDSHAKE_RATE = {.per_s = 1000, .burst = 48};
static const RateLimit WRONG_PASSWORD_RATE = {.per_s = 0.1, .burst = 5};

static void refuse(Gateway *gateway, Peer *peer, Refusal why)
{
    gateway->counters.refused++;
    gateway_disconnect(gateway, peer, why);
}

void gateway_start_login(Gateway *gateway, Peer *peer)
{
    gateway_set_stage(gateway, peer, STAGE_HELLO);
    if (gateway_address_is_crowded(gateway, peer))
        refuse(gateway, peer, REFUSAL_TOO_MANY_ATTEMPTS);
}

void gateway_receive_handshake(Gateway *gateway, Peer *peer, Channel channel, const uint8_t *bytes,
                               size_t size)
{
    HandshakeMessage message;
    if (peer->pending || channel != CHANNEL_RELIABLE ||
        !handshake_message_from(&message, bytes, size)) {
        refuse(gateway, peer, REFUSAL_BAD_MESSAGE);
        return;
    }
    peer->pending = allocate(1, sizeof message);
    *peer->pending = message;
}

static Refusal answer_hello(Gateway *gateway, Peer *peer)
{
    HandshakeMessage challenge;
    Refusal refusal =
        handshake_challenge(&peer->handshake, &gateway->identity, peer->pending, &challenge);
    if (refusal == REFUSAL_NONE) {
        transport_send(peer->connection, CHANNEL_RELIABLE, challenge.bytes, challenge.size);
        gateway_set_stage(gateway, peer, STAGE_LOGIN);
    }
    return refusal;
}

/* A full server still takes a key that is already in, so that a player who comes back after a
 * crash is not kept out by their own dead link. */
static bool has_room_for(const Gateway *gateway, const PublicKey *key)
{
    if (gateway->admitted != gateway->slots)
        return gateway->admitted < gateway->slots;
    for (int i = 0; i < gateway->peers_used; i++)
        if (gateway->peers[i].stage == STAGE_ADMITTED &&
            public_key_equal(&gateway->peers[i].key, key))
            return true;
    return false;
}

void gateway_defer_login(Peer *peer)
{
    peer->login_deferred = true;
}

void gateway_finish_login(Gateway *gateway, Peer *peer, Refusal why)
{
    peer->login_deferred = false;
    if (why != REFUSAL_NONE) {
        refuse(gateway, peer, why);
        return;
    }
    gateway->counters.admitted++;
    /* Any sealed packet tells a client that it is in, and the game may have none to send. */
    gateway_send(gateway, peer, CHANNEL_RELIABLE, (const uint8_t *)"", 0);
}

static Refusal answer_login(Gateway *gateway, Peer *peer)
{
    AddressLimits *limits = gateway_limits(gateway, peer_address(peer), peer_via(peer));
    if (limits && !rate_allows(WRONG_PASSWORD_RATE, limits->guesses_full_at_s, gateway->now_s))
        return REFUSAL_TOO_MANY_ATTEMPTS;
    Login login;
    Refusal refusal = handshake_check(&peer->handshake, &gateway->password, peer->pending, &login);
    if (limits && refusal == REFUSAL_PASSWORD && peer->handshake.offered_password)
        rate_take(WRONG_PASSWORD_RATE, &limits->guesses_full_at_s, gateway->now_s);
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (!has_room_for(gateway, &login.key))
        return REFUSAL_FULL;

    peer->key = login.key;
    gateway_set_stage(gateway, peer, STAGE_ADMITTED); /* first, so that the handler may send */
    refusal = gateway->handlers.login(gateway->handlers.context, peer, &login);
    if (refusal == REFUSAL_NONE && !peer->login_deferred)
        gateway_finish_login(gateway, peer, REFUSAL_NONE);
    return refusal;
}

void gateway_run_handshakes(Gateway *gateway)
{
    for (int seen = 0; seen < gateway->peers_used; seen++) {
        if (gateway->next_handshake >= gateway->peers_used)
            gateway->next_handshake = 0;
        Peer *peer = &gateway->peers[gateway->next_handshake];
        if (peer->pending &&
            !rate_take(HANDSHAKE_RATE, &gateway->handshakes_full_at_s, gateway->now_s))
            return;
        gateway->next_handshake++;
        if (!peer->pending)
            continue;
        Refusal refusal =
            peer->stage == STAGE_HELLO ? answer_hello(gateway, peer) : answer_login(gateway, peer);
        if (refusal != REFUSAL_NONE)
            refuse(gateway, peer, refusal);
    }
}
