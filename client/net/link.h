/* A client's sealed link to one server, from a typed address to a stream of payloads.
 *
 * Nothing blocks, and opening never fails: a link starts out connecting, may join, and finally
 * says why it ended. Update it every frame, even when minimised, or the server will drop it. */
#pragma once

#include "client/net/path_watch.h"
#include "proto/codec/limits.h"
#include "proto/link/identity.h"
#include "proto/messages/extension.h"
#include "proto/transport/transport.h"

typedef struct Link Link;

/* All of it is copied. */
typedef struct {
    const char *address; /* or an invitation, as it was typed */
    const Identity *identity;
    const char *name;
    const char *password; /* NULL or "" for none */
    bool spectate;
    const PublicKey *pinned_key; /* that the server must have, unless an invitation gives one */
    /* Addresses separated by spaces, or NULL. They are asked to introduce a silent server. */
    const char *directories;
    bool listed;      /* the address came from one of them */
    Transport *local; /* an in-process listener to join instead of `address`, or NULL */
    TransportChoice transport;
    bool udp_last;       /* UDP has let this player down, so the other ways are tried first */
    bool roam;           /* end the link as soon as its path has died and another one works */
    Extensions declined; /* with all of them, it is like a client from before there were any */
    /* For a hand-over, which needs a pinned key: the node to join instead, or NULL, and the way
     * that led to the last one. An invitation in `address` still gives the relay and the directory.
     */
    const char *node;
    Way last_way;
} LinkOptions;

typedef enum { LINK_CONNECTING, LINK_JOINED, LINK_ENDED } LinkState;

typedef struct {
    Channel channel;
    size_t size;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
} LinkPayload;

typedef struct {
    uint64_t bytes_in, bytes_out; /* with the transport's framing */
    uint64_t dropped;             /* malformed or badly sealed */
} LinkCounters;

/* Never NULL. Times are seconds on any monotonic clock. */
Link *link_open(const LinkOptions *options, double now_s);

/* Tells the server that the client has quit, and frees the link. */
void link_close(Link *link);

/* Reads what has arrived, and sends what is queued. */
void link_update(Link *link, double now_s);

/* The next payload, in order of arrival. What came before the end can still be read after it. */
bool link_receive(Link *link, LinkPayload *payload);

/* Queues 1 to PAYLOAD_BYTES_MAX bytes. Does nothing unless joined. */
void link_send(Link *link, Channel channel, const uint8_t *bytes, size_t size);
void link_flush(Link *link);

/* Ends the link from this side, as when the server's payloads make no sense. */
void link_end(Link *link, Refusal why);

LinkState link_state(const Link *link);

/* Why it ended, and a sentence or two for the player. REFUSAL_NONE and "" until then. */
Refusal link_refusal(const Link *link);
const char *link_explanation(const Link *link);

/* Says that a payload showed the server to be hearing us. The transport's own pings show that too,
 * but a lossy link can lose several of those in a row. */
void link_note_answer(Link *link);

/* After REFUSAL_LINK_LOST, whether another path was seen to work, so that joining again will. */
NewPath link_new_path(const Link *link);

/* The key that the server proved, or NULL before it has. Pin it once joined; after
 * REFUSAL_SERVER_KEY_CHANGED it is the new key. */
const PublicKey *link_server_key(const Link *link);

LinkCounters link_counters(const Link *link);

/* Smoothed. It includes the time that each end takes to poll. */
double link_round_trip_s(const Link *link);

/* The name of the transport in use, such as "udp", or "" if there is none. */
const char *link_transport(const Link *link);

/* Once it has connected. */
Way link_way(const Link *link);
