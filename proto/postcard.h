/* Postcards: the unsealed, single datagrams by which games are found.
 *
 * Anybody can forge a sender, so two rules hold. A reply to an unproven address is never bigger
 * than the request, and an asker believes only replies that repeat its random token. A directory
 * has an address proved by handing it a cookie, which only its true owner can send back. */
#pragma once

#include <enet/enet.h>

#include "proto/limits.h"
#include "proto/link/address.h"
#include "proto/messages/flight.h"

enum {
    LAN_PORT = 19839, /* shared by every server on a machine, for broadcast queries */
    DIRECTORY_PORT = 19841,
    COOKIE_BYTES = 16,
    MODE_NAME_SIZE = 16,
    LISTINGS_PER_PAGE = 9,
    LISTINGS_MAX = 10000,
    ANNOUNCE_PERIOD_S = 20, /* short enough to keep a NAT's mapping alive */
};

typedef enum {
    POSTCARD_QUERY,        /* to a server */
    POSTCARD_STATUS,       /* its answer: `advert` */
    POSTCARD_COOKIE,       /* from a directory: ask again with `cookie` */
    POSTCARD_ANNOUNCE,     /* from a server: `cookie`, `advert` */
    POSTCARD_LISTED,       /* the answer: a fresh `cookie`, and the server's `address` as seen */
    POSTCARD_WITHDRAW,     /* from a server: `cookie` */
    POSTCARD_ASK_PAGE,     /* from a client: `cookie`, `page` */
    POSTCARD_PAGE,         /* the answer: `page`, `total`, `listings` */
    POSTCARD_INTRODUCE_ME, /* from a client: `cookie`, and a listed server's `address` */
    POSTCARD_MEET,         /* to that server: the client's `address` */
    POSTCARD_PUNCH,        /* from the server to the client, only to open the server's NAT */
    POSTCARD_TICKET,       /* from a server: connect again with `ticket` as the connect data */
    POSTCARD_KINDS,
} PostcardKind;

/* What a server says of itself. */
typedef struct {
    uint32_t id; /* drawn at each start, so that one server heard twice is listed once */
    uint16_t version;
    char name[SERVER_NAME_SIZE];
    char mode[MODE_NAME_SIZE];
    uint16_t pilots, max_pilots;
    bool locked;
} Advert;

typedef struct {
    Address address;
    Advert advert;
} Listing;

typedef struct {
    PostcardKind kind;
    uint32_t token, ticket;
    uint8_t cookie[COOKIE_BYTES];
    Address address;
    Advert advert;
    uint16_t page, total;
    int listing_count;
    Listing listings[LISTINGS_PER_PAGE];
} Postcard;

/* These two are for what follows the four 0xFF bytes. */
size_t postcard_encode(const Postcard *postcard, uint8_t *out, size_t capacity);
bool postcard_decode(Postcard *postcard, const uint8_t *in, size_t size);

/* A socket that never blocks and may broadcast. A `shared` one may have its port in common with
 * other programs. ENET_SOCKET_NULL, with errno set, on failure. */
ENetSocket postcard_open(Address local, bool shared);

/* Like any datagram it may be lost, so a failure to send is no different. */
void postcard_send(ENetSocket socket, Address to, const Postcard *postcard);

typedef void PostcardHandler(void *context, Address from, const Postcard *postcard);

/* Reads what has arrived, up to a bound, and skips whatever is not a postcard. */
void postcard_drain(ENetSocket socket, PostcardHandler *handle, void *context);
