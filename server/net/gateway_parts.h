/* What the gateway's files share, and nobody else sees. gateway_screen.c judges datagrams,
 * gateway_login.c takes a peer through the handshake, and gateway.c does the rest. */
#pragma once

#include <sodium.h>

#include "common/base/rate.h"
#include "proto/link/handshake.h"
#include "proto/transport/transport.h"
#include "server/net/gateway.h"

enum { ADDRESS_BUCKETS = ORIGIN_COUNT - 1 };

typedef enum {
    STAGE_FREE,
    STAGE_HALF_OPEN, /* ENet has answered a connect, and heard nothing since */
    STAGE_HELLO,     /* waiting for that message */
    STAGE_LOGIN,
    STAGE_ADMITTED,
    STAGE_CLOSING,
} Stage;

/* One for each of ENet's slots, at the same index. */
struct Peer {
    Stage stage;
    double deadline_s; /* of any stage but ADMITTED */
    ENetPeer *enet;
    HandshakeMessage *waiting; /* heard, and waiting for its turn */
    ServerHandshake handshake;
    PublicKey key;
    double full_at_s[CHANNEL_COUNT];
    size_t queued_bytes;
    Refusal doom; /* found outside a poll, and acted on in the next */
    void *user;
};

/* Rate limits on an address. Addresses share a fixed table by a secret hash, so memory is bounded
 * and nobody can choose whose allowance to spend. */
typedef struct {
    double connects_full_at_s, queries_full_at_s, guesses_full_at_s;
} Allowance;

struct Gateway {
    ENetHost *host;
    Peer *peers;
    Identity identity;
    Password password;
    GatewayHandlers handlers;
    int slots, admitted, peers_per_address;
    bool limit_loopback;
    double now_s;
    double handshakes_full_at_s;
    size_t next_turn; /* the slot at which the next poll's handshakes start */
    int evictions;    /* tried in this poll */
    struct {
        bool open;
        Address to;
        size_t bytes_left;
    } reply; /* to the out-of-band datagram that is being handled */
    GatewayCounters counters;
    uint8_t hash_key[crypto_shorthash_KEYBYTES];
    Allowance allowances[ADDRESS_BUCKETS];
};

int gateway_screen(ENetHost *host, ENetEvent *event);

/* NULL for an address that is not limited. */
Allowance *gateway_allowance(Gateway *gateway, Address address);

/* The number of that allowance, or 0 for none. */
int gateway_origin(Gateway *gateway, Address address);

void gateway_greet(Gateway *gateway, Peer *peer);
void gateway_hear_handshake(Gateway *gateway, Peer *peer, const ENetEvent *event);
void gateway_run_handshakes(Gateway *gateway);

/* Moves a peer on, and lets go of what the last stage held. */
void gateway_set_stage(Gateway *gateway, Peer *peer, Stage stage);
