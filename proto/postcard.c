#include "proto/postcard.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "proto/link/datagram.h"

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

static void describe_listings(Wire *w, Postcard *card)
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

static void describe_postcard(Wire *w, void *value)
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
    static const uint8_t parts_of[POSTCARD_KINDS] = {
        [POSTCARD_QUERY] = PADDING,
        [POSTCARD_STATUS] = ADVERT,
        [POSTCARD_COOKIE] = COOKIE,
        [POSTCARD_ANNOUNCE] = COOKIE | ADVERT,
        [POSTCARD_LISTED] = COOKIE | ADDRESS,
        [POSTCARD_WITHDRAW] = COOKIE,
        [POSTCARD_ASK_PAGE] = COOKIE | PAGE,
        [POSTCARD_PAGE] = PAGE | LISTINGS,
        [POSTCARD_INTRODUCE_ME] = COOKIE | ADDRESS,
        [POSTCARD_MEET] = ADDRESS,
        [POSTCARD_TICKET] = TICKET,
    };
    Postcard *card = value;
    WIRE_INT(w, card->kind, 0, POSTCARD_KINDS - 1);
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

size_t postcard_encode(const Postcard *postcard, uint8_t *out, size_t capacity)
{
    return wire_encode(describe_postcard, (Postcard *)postcard, out, capacity);
}

bool postcard_decode(Postcard *postcard, const uint8_t *in, size_t size)
{
    *postcard = (Postcard){0};
    return wire_decode(describe_postcard, postcard, in, size);
}

ENetSocket postcard_open(Address local, bool shared)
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

void postcard_send(ENetSocket socket, Address to, const Postcard *postcard)
{
    uint8_t bytes[LINK_MTU_BYTES];
    memset(bytes, OUT_OF_BAND_MARK, OUT_OF_BAND_MARK_BYTES);
    size_t size = postcard_encode(postcard, bytes + OUT_OF_BAND_MARK_BYTES,
                                  sizeof bytes - OUT_OF_BAND_MARK_BYTES);
    assert(size > 0);
    ENetBuffer buffer = {.data = bytes, .dataLength = OUT_OF_BAND_MARK_BYTES + size};
    enet_socket_send(socket, &(ENetAddress){to.host, to.port}, &buffer, 1);
}

void postcard_drain(ENetSocket socket, PostcardHandler *handle, void *context)
{
    for (int i = 0; i < DRAIN_DATAGRAMS_MAX; i++) {
        uint8_t bytes[LINK_MTU_BYTES];
        ENetAddress from;
        int size = enet_socket_receive(socket, &from,
                                       &(ENetBuffer){.data = bytes, .dataLength = sizeof bytes}, 1);
        if (size == 0)
            return;
        Postcard postcard;
        if (size > 0 && from.port != 0 &&
            datagram_inspect(bytes, (size_t)size).kind == DATAGRAM_OUT_OF_BAND &&
            postcard_decode(&postcard, bytes + OUT_OF_BAND_MARK_BYTES,
                            (size_t)size - OUT_OF_BAND_MARK_BYTES))
            handle(context, (Address){from.host, from.port}, &postcard);
    }
}
