/* The server's front end. It turns connections from anybody, on any transport, into payloads from
 * logged-in peers. The handshake, the seal and the limits on an address are applied here, once for
 * all transports.
 *
 * Call gateway_poll at the start of each tick, gateway_send during it and gateway_flush at its
 * end. Handlers run only inside gateway_poll, and may send to or disconnect any peer. Whatever is
 * malformed or over a limit is dropped and counted, and costs other peers nothing. */
#pragma once

#include "common/base/error.h"
#include "proto/codec/limits.h"
#include "proto/link/login.h"
#include "proto/transport/transport.h"
#include "proto/transport/udp_socket.h"

enum {
    GATEWAY_SLOTS_MAX = 4016,
    GATEWAY_UDP_SOCKETS_MAX = 1 + UDP_EXTRA_ADDRESSES_MAX,
    /* The socket buffers that are asked for. A tick's datagrams wait in them. */
    GATEWAY_BUFFER_BYTES = 4 << 20,
};

typedef struct Gateway Gateway;

/* Valid from `login` until it is refused, `left` returns or gateway_disconnect is called. */
typedef struct Peer Peer;

typedef struct {
    /* The key, the password and the name's form have been checked. Return REFUSAL_NONE to admit. */
    Refusal (*login)(void *context, Peer *peer, const Login *login);
    void (*payload)(void *context, Peer *peer, Channel channel, const uint8_t *bytes, size_t size);
    /* An admitted peer quit, was lost or broke a limit. Not called after gateway_disconnect. */
    void (*left)(void *context, Peer *peer, Refusal why);
    /* Optional. The body of an out-of-band datagram that came to the UDP port. */
    void (*out_of_band)(void *context, Address from, const uint8_t *bytes, size_t size);
    void *context;
} GatewayHandlers;

typedef struct {
    const Identity *identity;
    int slots;             /* peers admitted at once; a key that is already in may always log in */
    const char *password;  /* NULL or "" for none */
    int peers_per_address; /* 0 for no limit */
    bool limit_loopback;   /* applies the per-address limits to loopback too */
    GatewayHandlers handlers;
} GatewayOptions;

/* Totals over every listener. */
typedef struct {
    uint64_t junk, truncated, oversized, bad_seal, rate_limited; /* dropped */
    uint64_t half_open_resets, refused, admitted;
    uint64_t socket_errors;
    uint64_t bytes_in, bytes_out, packets_in, packets_out;
} GatewayCounters;

/* Copies the options. Nobody can connect until there is a listener. Returns NULL on failure. */
Gateway *gateway_open(const GatewayOptions *options, Error *error);

/* Tells the remaining peers, once, that the server is shutting down, and closes the listeners. To
 * be sure that peers hear, disconnect them first and poll until gateway_busy is false. */
void gateway_close(Gateway *gateway);

/* Takes over a listener, which must have room for `gateway_capacity` connections. */
void gateway_add_listener(Gateway *gateway, Transport *listener);

/* The slots, plus room for peers that are logging in or leaving. */
int gateway_capacity(const Gateway *gateway);

/* `now_s` is seconds on any monotonic clock. */
void gateway_poll(Gateway *gateway, double now_s);

/* Queues 1 to PAYLOAD_BYTES_MAX bytes. A peer that falls too far behind leaves at the next poll. */
void gateway_send(Gateway *gateway, Peer *peer, Channel channel, const uint8_t *bytes, size_t size);
void gateway_flush(Gateway *gateway);

/* Ends the link once its queued reliable payloads have arrived. Forget the peer at once. */
void gateway_disconnect(Gateway *gateway, Peer *peer, Refusal why);

/* The same, but the client learns of it only after a while, in which its player can read what was
 * sent last. */
void gateway_disconnect_after(Gateway *gateway, Peer *peer, Refusal why, double seconds);

/* For a `login` handler that cannot decide yet, and so returns REFUSAL_NONE. The peer holds a slot,
 * but is not told that it is in and has its payloads dropped, until gateway_finish_login. If it
 * leaves before that, `left` is called. */
void gateway_defer_login(Peer *peer);
void gateway_finish_login(Gateway *gateway, Peer *peer, Refusal why);

/* These apply to later logins. */
void gateway_set_password(Gateway *gateway, const char *password);
void gateway_set_peers_per_address(Gateway *gateway, int peers);

/* Whether anybody is connected, connecting or disconnecting. If not, the gateway needs no polling
 * until a listener has something to read. */
bool gateway_busy(const Gateway *gateway);

GatewayCounters gateway_counters(const Gateway *gateway);

void peer_set_user(Peer *peer, void *user);
void *peer_user(const Peer *peer);
Address peer_address(const Peer *peer);
Via peer_via(const Peer *peer);
int peer_round_trip_ms(const Peer *peer);

/* A number below ORIGIN_COUNT that stands for the peer's address in rate limits. It is 0 for an
 * address that is exempt from them. */
int peer_origin(Gateway *gateway, const Peer *peer);

/* Adds the UDP listener, which the functions below need. `bind` is an IPv4 address, or NULL or ""
 * for all of them. Port 0 takes any free port. */
bool gateway_listen_udp(Gateway *gateway, const char *bind, uint16_t port, Error *error);

/* The main socket. A machine with several addresses has one more for each. They count from 0, which
 * is the main one, and past the last is NULL. */
UdpSocket *gateway_socket(const Gateway *gateway);
UdpSocket *gateway_socket_at(const Gateway *gateway, int index);

uint16_t gateway_port(const Gateway *gateway);

/* The smaller of the socket's two buffers, as the system granted them. */
int gateway_buffer_bytes(const Gateway *gateway);

/* Sends an out-of-band datagram. From inside the `out_of_band` handler, replies to the sender that
 * add up to more than the request are dropped, so that the server cannot amplify a forged one. */
void gateway_send_out_of_band(Gateway *gateway, Address to, const uint8_t *bytes, size_t size);
