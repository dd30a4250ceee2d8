/* Discovery packets: the unsealed, single datagrams by which games are found.
 *
 * Anybody can forge a sender's address, so two rules hold. A reply to an unproven address is never
 * bigger than the request, and a client believes only replies that repeat its random token. A
 * directory proves an address by sending it a cookie, which only its true owner can send back. */
#pragma once

#include "proto/codec/limits.h"
#include "proto/link/address.h"
#include "proto/messages/flight.h"

enum {
    LAN_PORT = 19839, /* shared by every server on a machine, for broadcast queries */
    COOKIE_BYTES = 16,
    MODE_NAME_SIZE = 16,
    LISTINGS_PER_PAGE = 9,
    LISTINGS_MAX = 10000,
    ANNOUNCE_PERIOD_S = 20, /* short enough to keep a NAT's mapping alive */
};

typedef enum {
    DISCOVERY_QUERY,    /* to a server */
    DISCOVERY_STATUS,   /* its answer: `info` */
    DISCOVERY_COOKIE,   /* from a directory: ask again with `cookie` */
    DISCOVERY_ANNOUNCE, /* from a server: `cookie`, `info` */
    DISCOVERY_LISTED,   /* the answer: a fresh `cookie`, and the server's `address` as seen */
    DISCOVERY_WITHDRAW, /* from a server: `cookie` */
    DISCOVERY_ASK_PAGE, /* from a client: `cookie`, `page` */
    DISCOVERY_PAGE,     /* the answer: `page`, `total`, `listings` */
    DISCOVERY_ASK_INTRODUCTION, /* from a client: `cookie`, and a listed server's `address` */
    DISCOVERY_INTRODUCTION,     /* to that server: the client's `address` */
    DISCOVERY_PUNCH,            /* from the server to the client, only to open the server's NAT */
    DISCOVERY_TICKET,           /* the UDP transport's own packet, which has this number */
    DISCOVERY_REGISTER,         /* like ANNOUNCE, to be introduced but not listed: `cookie` */
    DISCOVERY_ASK_CHECK,        /* from a server: `cookie`, `info`, and its own `port` */
    DISCOVERY_CHECKED, /* the answer: the `address` that was tried, and what `reached` it */
    DISCOVERY_KINDS,
} DiscoveryKind;

/* A server's description of itself. */
typedef struct {
    uint32_t id; /* random at each start, so that a server with two addresses is listed once */
    uint16_t version;
    char name[SERVER_NAME_SIZE];
    char mode[MODE_NAME_SIZE];
    uint16_t pilots, max_pilots;
    bool locked;
} ServerInfo;

typedef struct {
    Address address;
    ServerInfo info;
} Listing;

/* The ways by which a stranger's first packet gets to a server. */
typedef struct {
    bool udp, tcp;
} Reachability;

typedef struct {
    DiscoveryKind kind;
    uint32_t token;
    uint8_t cookie[COOKIE_BYTES];
    Address address;
    ServerInfo info;
    uint16_t port;
    Reachability reached;
    uint16_t page, total;
    int listing_count;
    Listing listings[LISTINGS_PER_PAGE];
} DiscoveryPacket;

/* The body of an out-of-band datagram. Addresses in it are IPv4. */
size_t discovery_packet_encode(const DiscoveryPacket *packet, uint8_t *out, size_t capacity);
bool discovery_packet_decode(DiscoveryPacket *packet, const uint8_t *in, size_t size);
