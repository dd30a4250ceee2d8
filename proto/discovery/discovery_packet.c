#include "proto/discovery/discovery_packet.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "proto/transport/datagram.h"

enum {
    QUERY_PADDING_BYTES = 112, /* makes a query as big as the biggest status */
    DRAIN_DATAGRAMS_MAX = 1024,
};

static void describe_address(Wire *w, Address *address)
{
    wire_bytes(w, (uint8_t *)&address->host, sizeof address->host);
    WIRE_INT(w, address->port, 1, UINT16_MAX);
}

static void describe_advert(Wire *w, Advert *advert)
{
    WIRE_INT(w, advert->id, 0, UINT32_MAX);
    WIRE_INT(w, advert->version, 0, UINT16_MAX);
    wire_text(w, advert->name, sizeof advert->name);
    wire_text(w, advert->mode, sizeof advert->mode);
    WIRE_INT(w, advert->pilots, 0, UINT16_MAX);
    WIRE_INT(w, advert->max_pilots, 0, UINT16_MAX);
    wire_bool(w, &advert->locked);
}

static void describe_listings(Wire *w, DiscoveryPacket *card)
{
    WIRE_INT(w, card->total, 0, LISTINGS_MAX);
    WIRE_LIST(w, card->listing_count, LISTINGS_PER_PAGE);
    for (int i = 0; i < card->listing_count; i++) {
        wire_begin(w);
        describe_address(w, &card->listings[i].address);
        describe_advert(w, &card->listings[i].advert);
        wire_end(w);
    }
    wire_end(w);
}

static void describe_discovery_packet(Wire *w, void *value)
{
    enum {
        PADDING = 1,
        COOKIE = 2,
        ADDRESS = 4,
        ADVERT = 8,
        PAGE = 16,
        LISTINGS = 32,
        TICKET = 64
    };
    static const uint8_t parts_of[DISCOVERY_KINDS] = {
        [DISCOVERY_QUERY] = PADDING,
        [DISCOVERY_STATUS] = ADVERT,
        [DISCOVERY_COOKIE] = COOKIE,
        [DISCOVERY_ANNOUNCE] = COOKIE | ADVERT,
        [DISCOVERY_LISTED] = COOKIE | ADDRESS,
        [DISCOVERY_WITHDRAW] = COOKIE,
        [DISCOVERY_ASK_PAGE] = COOKIE | PAGE,
        [DISCOVERY_PAGE] = PAGE | LISTINGS,
        [DISCOVERY_INTRODUCE_ME] = COOKIE | ADDRESS,
        [DISCOVERY_MEET] = ADDRESS,
        [DISCOVERY_TICKET] = TICKET,
    };
    DiscoveryPacket *card = value;
    WIRE_INT(w, card->kind, 0, DISCOVERY_KINDS - 1);
    WIRE_INT(w, card->token, 0, UINT32_MAX);
    int parts = parts_of[card->kind];
    if (parts & PADDING)
        wire_bytes(w, (uint8_t[QUERY_PADDING_BYTES]){0}, QUERY_PADDING_BYTES);
    if (parts & COOKIE)
        wire_bytes(w, card->cookie, sizeof card->cookie);
    if (parts & ADDRESS)
        describe_address(w, &card->address);
    if (parts & ADVERT)
        describe_advert(w, &card->advert);
    if (parts & PAGE)
        WIRE_INT(w, card->page, 0, LISTINGS_MAX / LISTINGS_PER_PAGE);
    if (parts & LISTINGS)
        describe_listings(w, card);
    if (parts & TICKET)
        WIRE_INT(w, card->ticket, 0, UINT32_MAX);
}

size_t discovery_packet_encode(const DiscoveryPacket *packet, uint8_t *out, size_t capacity)
{
    return wire_encode(describe_discovery_packet, (DiscoveryPacket *)packet, out, capacity);
}

bool discovery_packet_decode(DiscoveryPacket *packet, const uint8_t *in, size_t size)
{
    *packet = (DiscoveryPacket){0};
    return wire_decode(describe_discovery_packet, packet, in, size);
}

ENetSocket discovery_socket_open(Address local, bool shared)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL)
        return socket;
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, shared);
    if (enet_socket_bind(socket, &(ENetAddress){local.host, local.port}) == 0)
        return socket;
    int cause = errno;
    enet_socket_destroy(socket);
    errno = cause;
    return ENET_SOCKET_NULL;
}

void discovery_packet_send(ENetSocket socket, Address to, const DiscoveryPacket *packet)
{
    uint8_t bytes[LINK_MTU_BYTES];
    memset(bytes, OUT_OF_BAND_MARK, OUT_OF_BAND_MARK_BYTES);
    size_t size = discovery_packet_encode(packet, bytes + OUT_OF_BAND_MARK_BYTES,
                                          sizeof bytes - OUT_OF_BAND_MARK_BYTES);
    assert(size > 0);
    ENetBuffer buffer = {.data = bytes, .dataLength = OUT_OF_BAND_MARK_BYTES + size};
    enet_socket_send(socket, &(ENetAddress){to.host, to.port}, &buffer, 1);
}

void discovery_socket_drain(ENetSocket socket, DiscoveryHandler *handle, void *context)
{
    for (int i = 0; i < DRAIN_DATAGRAMS_MAX; i++) {
        uint8_t bytes[LINK_MTU_BYTES];
        ENetAddress from;
        int size = enet_socket_receive(socket, &from,
                                       &(ENetBuffer){.data = bytes, .dataLength = sizeof bytes}, 1);
        if (size == 0)
            return;
        DiscoveryPacket packet;
        if (size > 0 && from.port != 0 &&
            datagram_inspect(bytes, (size_t)size).kind == DATAGRAM_OUT_OF_BAND &&
            discovery_packet_decode(&packet, bytes + OUT_OF_BAND_MARK_BYTES,
                                    (size_t)size - OUT_OF_BAND_MARK_BYTES))
            handle(context, (Address){from.host, from.port}, &packet);
    }
}
