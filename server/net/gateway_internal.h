/* What the gateway's files share.
 *
 *     gateway.c         peers, their stages and their payloads
 *     gateway_limits.c  the limits on an address, and who may have a connection
 *     gateway_login.c   the handshake
 *     gateway_udp.c     the UDP listener and out-of-band datagrams */
#pragma once

#include <sodium.h>

#include "common/base/rate_limit.h"
#include "proto/link/handshake.h"
#include "server/net/gateway.h"

enum {
    LISTENERS_MAX = GATEWAY_UDP_SOCKETS_MAX + 4,
    SPARE_SLOTS = 64, /* for peers that are logging in, being refused or leaving */
};

typedef enum {
    STAGE_FREE,
    STAGE_HALF_OPEN, /* the transport has not finished connecting */
    STAGE_HELLO,     /* waiting for the hello */
    STAGE_LOGIN,     /* waiting for the login */
    STAGE_ADMITTED,
    STAGE_CLOSING,
} Stage;

struct Peer {
    Stage stage;
    bool login_deferred;
    bool lingering;       /* it is closing, but is not told so until its deadline */
    Refusal close_reason; /* if it is set while admitted, the next poll disconnects the peer */
    double deadline_s;    /* for leaving any stage but ADMITTED */
    TransportConnection *connection;
    HandshakeMessage *pending; /* received, and waiting for its turn to be answered */
    ServerHandshake handshake;
    PublicKey key;
    double payloads_full_at_s[CHANNEL_COUNT];
    void *user;
};

/* The state of an address's rate limits. Addresses are spread over a fixed table by a secret hash,
 * so memory is bounded and nobody can choose whose limits to use up. */
typedef struct {
    double connects_full_at_s, queries_full_at_s, guesses_full_at_s;
} AddressLimits;

struct Gateway {
    Transport *listeners[LISTENERS_MAX];
    int listener_count;
    int polled_listener; /* during gateway_poll */
    UdpSocket
        *udp_sockets[GATEWAY_UDP_SOCKETS_MAX]; /* of the UDP listeners; the main one is first */
    int udp_socket_count;
    Peer *peers;
    int peers_used; /* every peer from this one on is free */
    int capacity, slots, admitted, peers_per_address;
    bool limit_loopback;
    Identity identity;
    Password password;
    GatewayHandlers handlers;
    double now_s;
    double handshakes_full_at_s;
    int next_handshake; /* the peer at which the next poll's handshakes start */
    int evictions;      /* attempted in this poll */
    struct {
        bool open;
        UdpSocket *socket;
        IpAddress to;
        size_t bytes_left;
    } reply;                  /* to the out-of-band datagram that is being handled */
    GatewayCounters counters; /* the listeners keep their own */
    uint8_t hash_key[crypto_shorthash_KEYBYTES];
    AddressLimits limits[ORIGIN_COUNT]; /* by origin; 0 is unused */
};

/* Moves a peer to a stage, starts that stage's deadline and drops any pending message. */
void gateway_set_stage(Gateway *gateway, Peer *peer, Stage stage);

/* Frees the peer at once. See transport_abort for `why`. */
void gateway_abort(Gateway *gateway, Peer *peer, Refusal why);

/* NULL if every peer is in use. */
Peer *gateway_find_free_peer(Gateway *gateway);

/* NULL for an address that is exempt. */
AddressLimits *gateway_limits(Gateway *gateway, Address address, Via via);

/* Whether a new connection may be opened. If so, there is a free peer for it. */
bool gateway_admit(Gateway *gateway, Address from, Via via);

/* Whether more peers at this peer's address are logging in or logged in than the host allows. */
bool gateway_address_is_crowded(Gateway *gateway, const Peer *peer);

void gateway_start_login(Gateway *gateway, Peer *peer);
void gateway_receive_handshake(Gateway *gateway, Peer *peer, Channel channel, const uint8_t *bytes,
                               size_t size);
void gateway_run_handshakes(Gateway *gateway);
