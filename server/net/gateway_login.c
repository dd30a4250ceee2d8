/* From an ENet connection to an admitted peer. */
#include "common/base/rate.h"
#include "common/base/util.h"
#include "server/net/gateway_parts.h"

/* Each step costs up to 0.1 ms of public-key arithmetic. They are rationed by the clock, so that a
 * crowd gets in as soon at a busy server, which polls less often. */
static const Rate HANDSHAKE_RATE = {.per_s = 1000, .burst = 48};
static const Rate GUESS_RATE = {.per_s = 0.1, .burst = 5}; /* wrong passwords */

static void refuse(Gateway *gateway, Peer *peer, Refusal why)
{
    gateway->counters.refused++;
    gateway_disconnect(gateway, peer, why);
}

static bool address_is_crowded(Gateway *gateway, Address address)
{
    if (gateway->peers_per_address == 0 || !gateway_allowance(gateway, address))
        return false;
    int count = 0;
    for (size_t i = 0; i < gateway->host->peerCount; i++) {
        const Peer *other = &gateway->peers[i];
        count += other->stage >= STAGE_HELLO && other->stage <= STAGE_ADMITTED &&
                 other->enet->address.host == address.host;
    }
    return count > gateway->peers_per_address;
}

void gateway_greet(Gateway *gateway, Peer *peer)
{
    *peer = (Peer){.enet = peer->enet};
    gateway_set_stage(gateway, peer, STAGE_HELLO);
    /* Some bindings of ENet cannot lower its MTU, so a client may ask for more than it gets. */
    bool fits = peer->enet->mtu >= LINK_MTU_BYTES;
    if (fits)
        peer->enet->mtu = LINK_MTU_BYTES;
    if (!fits || peer->enet->channelCount != CHANNEL_COUNT)
        refuse(gateway, peer, REFUSAL_BAD_MESSAGE);
    else if (address_is_crowded(gateway, peer_address(peer)))
        refuse(gateway, peer, REFUSAL_TOO_MANY_ATTEMPTS);
    else
        transport_tune(peer->enet);
}

void gateway_hear_handshake(Gateway *gateway, Peer *peer, const ENetEvent *event)
{
    HandshakeMessage message;
    if (peer->waiting || event->channelID != CHANNEL_RELIABLE ||
        !handshake_message_from(&message, event->packet->data, event->packet->dataLength)) {
        refuse(gateway, peer, REFUSAL_BAD_MESSAGE);
        return;
    }
    peer->waiting = allocate(1, sizeof message);
    *peer->waiting = message;
}

static Refusal answer_hello(Gateway *gateway, Peer *peer)
{
    HandshakeMessage challenge;
    Refusal refusal =
        handshake_challenge(&peer->handshake, &gateway->identity, peer->waiting, &challenge);
    if (refusal == REFUSAL_NONE) {
        transport_send_plain(peer->enet, challenge.bytes, challenge.size);
        gateway_set_stage(gateway, peer, STAGE_LOGIN);
    }
    return refusal;
}

/* Somebody coming back after a crash must not be kept out by their own dead link. */
static bool has_room_for(const Gateway *gateway, const PublicKey *key)
{
    if (gateway->admitted != gateway->slots)
        return gateway->admitted < gateway->slots;
    for (size_t i = 0; i < gateway->host->peerCount; i++)
        if (gateway->peers[i].stage == STAGE_ADMITTED &&
            public_key_equal(&gateway->peers[i].key, key))
            return true;
    return false;
}

static Refusal answer_login(Gateway *gateway, Peer *peer)
{
    Allowance *allowance = gateway_allowance(gateway, peer_address(peer));
    if (allowance && !rate_allows(GUESS_RATE, allowance->guesses_full_at_s, gateway->now_s))
        return REFUSAL_TOO_MANY_ATTEMPTS;
    Login login;
    Refusal refusal = handshake_check(&peer->handshake, &gateway->password, peer->waiting, &login);
    if (allowance && refusal == REFUSAL_PASSWORD)
        rate_take(GUESS_RATE, &allowance->guesses_full_at_s, gateway->now_s);
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (!has_room_for(gateway, &login.key))
        return REFUSAL_FULL;

    peer->key = login.key;
    gateway_set_stage(gateway, peer, STAGE_ADMITTED); /* already, so that the handler may send */
    refusal = gateway->handlers.login(gateway->handlers.context, peer, &login);
    if (refusal == REFUSAL_NONE) {
        gateway->counters.admitted++;
        /* Any sealed packet tells a client that it is in, and the game may have none to send. */
        gateway_send(gateway, peer, CHANNEL_RELIABLE, (const uint8_t *)"", 0);
    }
    return refusal;
}

void gateway_run_handshakes(Gateway *gateway)
{
    size_t count = gateway->host->peerCount;
    for (size_t seen = 0; seen < count; seen++) {
        Peer *peer = &gateway->peers[gateway->next_turn];
        if (peer->waiting &&
            !rate_take(HANDSHAKE_RATE, &gateway->handshakes_full_at_s, gateway->now_s))
            return;
        if (++gateway->next_turn == count)
            gateway->next_turn = 0;
        if (!peer->waiting)
            continue;
        Refusal refusal =
            peer->stage == STAGE_HELLO ? answer_hello(gateway, peer) : answer_login(gateway, peer);
        if (refusal != REFUSAL_NONE)
            refuse(gateway, peer, refusal);
    }
}
