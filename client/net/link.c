#include "client/net/link.h"

#include <errno.h>
#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/directories.h"
#include "common/base/util.h"
#include "proto/codec/text.h"
#include "proto/link/handshake.h"
#include "proto/link/server_address.h"
#include "proto/transport/datagram.h"
#include "proto/transport/transport.h"

enum { INBOX_MAX = 8192 }; /* payloads that nobody has read */

static const double STEP_LIMIT_S = 10, INTRODUCTION_GAP_S = 0.5;

typedef enum { STEP_LOOKUP, STEP_CONNECT, STEP_HELLO, STEP_LOGIN, STEP_JOINED, STEP_ENDED } Step;

typedef struct Letter {
    struct Letter *next;
    Channel channel;
    size_t size;
    uint8_t bytes[];
} Letter;

struct Link {
    Step step;
    double now_s, step_began_s;
    ServerAddress address;
    Credentials credentials;
    Lookup *lookup;
    Directories directories;
    double introduced_s;
    ENetHost *host;
    ENetPeer *server;
    uint32_t ticket; /* drawn at random, until the server has given one */
    bool ticket_is_new;
    ClientHandshake handshake;
    Letter *first, *last;
    int letters;
    LinkCounters counters;
    Refusal refusal;
    Error explanation;
};

static void step_to(Link *link, Step step)
{
    link->step = step;
    link->step_began_s = link->now_s;
}

void link_end(Link *link, Refusal why)
{
    if (link->step == STEP_ENDED)
        return;
    if (link->server) {
        enet_host_flush(link->host);
        enet_peer_disconnect_now(link->server, REFUSAL_QUIT);
    }
    step_to(link, STEP_ENDED);
    link->refusal = why;
    if (why == REFUSAL_NO_ANSWER)
        error_set(&link->explanation, "No answer from %s:%d. %s", link->address.host,
                  link->address.port, refusal_words(why));
    else
        error_set(&link->explanation, "%s", refusal_words(why));
}

static void hear_discovery_packet(Link *link, Address from, const DiscoveryPacket *packet)
{
    if (packet->kind != DISCOVERY_TICKET) {
        directories_hear(&link->directories, from, packet);
    } else if (link->step == STEP_CONNECT && packet->token == link->ticket) {
        link->ticket = packet->ticket;
        link->ticket_is_new = true;
    }
}

static int screen_datagram(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Link *link = transport_owner(host);
    DatagramKind kind = datagram_inspect(host->receivedData, host->receivedDataLength).kind;
    DiscoveryPacket packet;
    if (kind == DATAGRAM_OUT_OF_BAND &&
        discovery_packet_decode(&packet, host->receivedData + OUT_OF_BAND_MARK_BYTES,
                                host->receivedDataLength - OUT_OF_BAND_MARK_BYTES))
        hear_discovery_packet(
            link, (Address){host->receivedAddress.host, host->receivedAddress.port}, &packet);
    else if (kind != DATAGRAM_LINK)
        link->counters.dropped++;
    return kind != DATAGRAM_LINK;
}

static void connect_to(Link *link, uint32_t host)
{
    link->host = transport_open(NULL, 1, screen_datagram, link);
    if (link->host) {
        link->ticket = randombytes_random();
        link->server =
            transport_connect(link->host, (ENetAddress){host, link->address.port}, link->ticket);
        step_to(link, STEP_CONNECT);
        return;
    }
    int cause = errno;
    link_end(link, REFUSAL_NO_ANSWER);
    error_set(&link->explanation, "This computer would not open a network socket: %s.",
              strerror(cause));
}

static void await_lookup(Link *link)
{
    uint32_t host;
    LookupState state = lookup_poll(link->lookup, &host);
    if (state == LOOKUP_FOUND) {
        connect_to(link, host);
    } else if (state == LOOKUP_FAILED || link->now_s - link->step_began_s > STEP_LIMIT_S) {
        link_end(link, REFUSAL_BAD_ADDRESS);
        error_set(&link->explanation,
                  "Cannot find a host called \"%s\". Check the spelling, and your connection.",
                  link->address.host);
    }
}

Link *link_open(const LinkOptions *options, double now_s)
{
    Link *link = allocate(1, sizeof *link);
    link->now_s = link->step_began_s = now_s;
    link->credentials = (Credentials){
        .identity = *options->identity,
        .password = password_from_text(options->password),
        .spectate = options->spectate,
        .pinned = options->pinned_key != NULL,
    };
    if (options->pinned_key)
        link->credentials.pinned_key = *options->pinned_key;
    if (!server_address_parse(&link->address, options->address)) {
        link_end(link, REFUSAL_BAD_ADDRESS);
        error_set(&link->explanation, "\"%.80s\" is not an address. %s", options->address,
                  refusal_words(REFUSAL_BAD_ADDRESS));
        text_make_plain(link->explanation.text, link->explanation.text,
                        sizeof link->explanation.text);
    } else if (!name_clean(options->name, link->credentials.name)) {
        link_end(link, REFUSAL_BAD_NAME);
    } else {
        link->lookup = lookup_start(link->address.host);
        directories_open(&link->directories, options->directories);
    }
    return link;
}

void link_close(Link *link)
{
    if (!link)
        return;
    link_end(link, REFUSAL_QUIT);
    for (LinkPayload unread; link_receive(link, &unread);)
        continue;
    lookup_end(link->lookup);
    directories_close(&link->directories);
    if (link->host)
        transport_close(link->host);
    sodium_memzero(link, sizeof *link);
    free(link);
}

static void send_hello(Link *link)
{
    transport_tune(link->server);
    HandshakeMessage hello;
    handshake_hello(&link->handshake, &hello);
    transport_send_plain(link->server, hello.bytes, hello.size);
    step_to(link, STEP_HELLO);
}

static void hear_challenge(Link *link, const ENetPacket *packet)
{
    HandshakeMessage challenge, login;
    Refusal refusal =
        handshake_message_from(&challenge, packet->data, packet->dataLength)
            ? handshake_login(&link->handshake, &link->credentials, &challenge, &login)
            : REFUSAL_BAD_MESSAGE;
    if (refusal != REFUSAL_NONE) {
        link_end(link, refusal);
        return;
    }
    transport_send_plain(link->server, login.bytes, login.size);
    step_to(link, STEP_LOGIN);
}

static void hear_payload(Link *link, Channel channel, const ENetPacket *packet)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size;
    if (!seal_open(&link->handshake.seal, channel, packet->data, packet->dataLength, bytes,
                   &size)) {
        link->counters.dropped++;
        return;
    }
    link->step = STEP_JOINED; /* a server seals nothing for those whom it has not admitted */
    if (size == 0)
        return;
    if (link->letters == INBOX_MAX) {
        link_end(link, REFUSAL_TOO_SLOW);
        return;
    }
    Letter *letter = allocate(1, sizeof *letter + size);
    letter->channel = channel;
    letter->size = size;
    memcpy(letter->bytes, bytes, size);
    *(link->first ? &link->last->next : &link->first) = letter;
    link->last = letter;
    link->letters++;
}

static void handle_event(void *owner, const ENetEvent *event)
{
    Link *link = owner;
    if (event->type == ENET_EVENT_TYPE_CONNECT)
        send_hello(link);
    else if (event->type == ENET_EVENT_TYPE_DISCONNECT)
        link_end(link, link->step == STEP_CONNECT ? REFUSAL_NO_ANSWER : transport_refusal(event));
    else if (link->step == STEP_HELLO)
        hear_challenge(link, event->packet);
    else if (link->step == STEP_LOGIN || link->step == STEP_JOINED)
        hear_payload(link, event->channelID, event->packet);
}

/* ENet's totals are 32 bits wide, so they are moved into ours before they can wrap. */
static void collect_totals(Link *link)
{
    link->counters.bytes_in += link->host->totalReceivedData;
    link->counters.bytes_out += link->host->totalSentData;
    link->host->totalReceivedData = link->host->totalSentData = 0;
}

/* A server behind NAT hears nothing until it has sent something our way, and a directory that lists
 * it can tell it to. Directories learn nothing of a server that answers by itself. */
static void ask_for_introduction(Link *link)
{
    if (link->now_s - fmax(link->step_began_s, link->introduced_s) < INTRODUCTION_GAP_S)
        return;
    link->introduced_s = link->now_s;
    DiscoveryPacket request = {.kind = DISCOVERY_INTRODUCE_ME,
                               .address = {link->server->address.host, link->server->address.port}};
    for (int i = 0; i < link->directories.count; i++)
        directories_send(&link->directories, i, link->host->socket, request);
}

void link_update(Link *link, double now_s)
{
    link->now_s = now_s;
    if (link->step == STEP_LOOKUP)
        await_lookup(link);
    if (link->step == STEP_LOOKUP || link->step == STEP_ENDED)
        return;
    if (link->step == STEP_CONNECT)
        ask_for_introduction(link);
    transport_hasten(link->server);
    link->counters.dropped += transport_drain(link->host, handle_event).oversized;
    if (link->ticket_is_new && link->step == STEP_CONNECT)
        transport_connect(link->host, link->server->address, link->ticket);
    link->ticket_is_new = false;
    link_flush(link);
    if (link->step < STEP_JOINED && now_s - link->step_began_s > STEP_LIMIT_S)
        link_end(link, REFUSAL_NO_ANSWER);
}

bool link_receive(Link *link, LinkPayload *payload)
{
    Letter *letter = link->first;
    if (!letter)
        return false;
    link->first = letter->next;
    link->letters--;
    payload->channel = letter->channel;
    payload->size = letter->size;
    memcpy(payload->bytes, letter->bytes, letter->size);
    free(letter);
    return true;
}

void link_send(Link *link, Channel channel, const uint8_t *bytes, size_t size)
{
    if (link->step != STEP_JOINED)
        return;
    ENetPacket *packet = transport_seal(&link->handshake.seal, channel, bytes, size);
    if (packet)
        transport_send(link->server, channel, packet);
    else
        link_end(link, REFUSAL_LINK_LOST);
}

void link_flush(Link *link)
{
    if (!link->host)
        return;
    enet_host_flush(link->host);
    collect_totals(link);
}

LinkState link_state(const Link *link)
{
    return link->step == STEP_ENDED    ? LINK_ENDED
           : link->step == STEP_JOINED ? LINK_JOINED
                                       : LINK_CONNECTING;
}

Refusal link_refusal(const Link *link)
{
    return link->refusal;
}

const char *link_explanation(const Link *link)
{
    return link->explanation.text;
}

const PublicKey *link_server_key(const Link *link)
{
    return link->handshake.server_proved ? &link->handshake.server_key : NULL;
}

LinkCounters link_counters(const Link *link)
{
    return link->counters;
}

double link_round_trip_s(const Link *link)
{
    return link->server ? link->server->roundTripTime / 1000.0 : 0;
}
