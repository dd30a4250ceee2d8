/* An invitation: one link that holds every way into a game, and the key that its server must have.
 *
 *     http://203.0.113.7:19840/play#key=d75a...511a,at=192.168.1.20:19840,relay=example.org:19841
 *
 * A browser opens it as a page, and the native client reads it. A plain address is an invitation
 * with one way in and no key. A reader skips the fields that it does not know, so a new one is a
 * row in invitation.c. docs/protocol/invitation.md has the format. */
#pragma once

#include "common/base/error.h"
#include "proto/link/identity.h"
#include "proto/link/server_address.h"

#define RELAY_PATH_PREFIX "/relay/"

enum {
    INVITATION_ADDRESSES_MAX = 8,
    INVITATION_TEXT_SIZE = 1024,
    RELAY_PATH_SIZE = sizeof RELAY_PATH_PREFIX + PUBLIC_KEY_TEXT_SIZE - 1 + sizeof "/2147483647",
};

/* Tells apart the nodes of one universe, which share a key, at a relay. It is a hash of the node's
 * address as the other nodes give it, and is always positive. */
typedef int32_t NodeTag;

NodeTag node_tag_of(const char *address);

/* An address whose port is 0 is absent. */
typedef struct {
    ServerAddress addresses[INVITATION_ADDRESSES_MAX]; /* the game's own, best first */
    int address_count;
    ServerAddress directory; /* introduces players to a host that is behind NAT */
    ServerAddress relay;     /* carries the game when nothing else gets through */
    bool page_at_relay;      /* the link starts with the relay, and not with the first address */
    bool has_key;
    PublicKey key;
    NodeTag node; /* the one to ask the relay for, or 0 for any; it is never written in a link */
} Invitation;

/* Takes an invitation or a plain address, as people paste them. */
bool invitation_parse(Invitation *invitation, const char *text, Error *error);

/* Needs an address or a relay. Addresses that do not fit are left out. Returns `text`. */
char *invitation_to_text(const Invitation *invitation, char text[INVITATION_TEXT_SIZE]);

/* Does nothing if the address is there already, or if there is no room. */
void invitation_add_address(Invitation *invitation, const ServerAddress *address);

/* Makes it lead to one node of the universe that has this key. The relay and the directory stay. */
bool invitation_aim_at_node(Invitation *invitation, const char *address, const PublicKey *key,
                            Error *error);

/* The address that the link starts with, by which a player knows the game. */
const ServerAddress *invitation_main_address(const Invitation *invitation);

/* Where a WebSocket asks a relay for this game: by its key or, without one, by the address at which
 * the directory lists it. Returns `path`. */
char *invitation_relay_path(const Invitation *invitation, char path[RELAY_PATH_SIZE]);
