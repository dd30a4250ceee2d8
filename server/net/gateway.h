/* The server's UDP port: it turns datagrams from anybody into payloads from logged-in peers.
 *
 * Call gateway_poll at the start of each tick, gateway_send during it and gateway_flush at its
 * end. Handlers run only inside gateway_poll, and may send to or disconnect any peer. Whatever is
 * malformed or over a limit is dropped and counted, and costs other peers nothing. */
#pragma once

#include "proto/codec/limits.h"
#include "proto/link/address.h"
#include "proto/link/channel.h"
#include "proto/link/login.h"
#include "proto/link/refusal.h"

enum {
    GATEWAY_SLOTS_MAX = 4000,
    GATEWAY_BUFFER_BYTES = 4 << 20, /* asked for, each way: a tick's datagrams wait in the socket */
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
    /* Optional. A datagram that began with four 0xFF bytes, without them. */
    void (*out_of_band)(void *context, Address from, const uint8_t *bytes, size_t size);
    void *context;
} GatewayHandlers;

typedef struct {
    const char *bind; /* an IPv4 address; NULL or "" for all */
    uint16_t port;    /* 0 for any */
    const Identity *identity;
    int slots;             /* peers admitted at once; a key that is already in may always log in */
    const char *password;  /* NULL or "" for none */
    int peers_per_address; /* 0 for no limit */
    bool limit_loopback;   /* applies the per-address limits to loopback too */
    GatewayHandlers handlers;
} GatewayOptions;

typedef struct {
    uint64_t junk, truncated, oversized, bad_seal, rate_limited; /* dropped */
    uint64_t half_open_resets, refused, admitted;
    uint64_t socket_errors;
    uint64_t bytes_in, bytes_out, packets_in, packets_out; /* UDP payload; datagrams */
} GatewayCounters;

/* Copies the options. Returns NULL, and says why in `error`, if it cannot listen. */
Gateway *gateway_open(const GatewayOptions *options, Error *error);

/* Tells whoever is left that the server is shutting down, once. To be sure that they hear,
 * disconnect them first and poll until gateway_busy is false. */
void gateway_close(Gateway *gateway);

/* `now_s` is seconds on any steady clock. */
void gateway_poll(Gateway *gateway, double now_s);

/* Queues 1 to PAYLOAD_BYTES_MAX bytes. A peer that falls too far behind leaves at the next poll. */
void gateway_send(Gateway *gateway, Peer *peer, Channel channel, const uint8_t *bytes, size_t size);
void gateway_flush(Gateway *gateway);

/* Ends the link once its queued reliable payloads have arrived. Forget the peer at once. */
void gateway_disconnect(Gateway *gateway, Peer *peer, Refusal why);

/* Sends four 0xFF bytes and then these. From inside the `out_of_band` handler, replies to the
 * sender that add up to more than the request are dropped. */
void gateway_send_out_of_band(Gateway *gateway, Address to, const uint8_t *bytes, size_t size);

/* Applies to later logins. */
void gateway_set_password(Gateway *gateway, const char *password);

uint16_t gateway_port(const Gateway *gateway);

/* The smaller of the socket's two buffers, as the system granted them. */
int gateway_buffer_bytes(const Gateway *gateway);

/* While the gateway is not busy it needs no polling until this socket is readable. */
int gateway_socket(const Gateway *gateway);

/* Whether anybody is connected, connecting or still being told goodbye. */
bool gateway_busy(const Gateway *gateway);

GatewayCounters gateway_counters(const Gateway *gateway);

void peer_set_user(Peer *peer, void *user);
void *peer_user(const Peer *peer);
Address peer_address(const Peer *peer);

/* Stands for the address in limits: below ORIGIN_COUNT, and 0 if the address has none. */
int peer_origin(Gateway *gateway, const Peer *peer);

int peer_round_trip_ms(const Peer *peer);
