#include "proto/discovery/discovery_packet.h"

enum { QUERY_PADDING_BYTES = 112 }; /* makes a query as big as the biggest status */

static void describe_address(Wire *w, Address *address)
{
    uint32_t v4 = ip_to_v4(address->ip);
    wire_bytes(w, (uint8_t *)&v4, sizeof v4);
    if (wire_reading(w))
        address->ip = ip_from_v4(v4);
    WIRE_INT(w, address->port, 1, UINT16_MAX);
}

static void describe_server_info(Wire *w, ServerInfo *info)
{
    WIRE_INT(w, info->id, 0, UINT32_MAX);
    WIRE_INT(w, info->version, 0, UINT16_MAX);
    wire_text(w, info->name, sizeof info->name);
    wire_text(w, info->mode, sizeof info->mode);
    WIRE_INT(w, info->pilots, 0, UINT16_MAX);
    WIRE_INT(w, info->max_pilots, 0, UINT16_MAX);
    wire_bool(w, &info->locked);
}

static void describe_listings(Wire *w, DiscoveryPacket *packet)
{
    WIRE_INT(w, packet->total, 0, LISTINGS_MAX);
    WIRE_LIST(w, packet->listing_count, LISTINGS_PER_PAGE);
    for (int i = 0; i < packet->listing_count; i++) {
        wire_begin(w);
        describe_address(w, &packet->listings[i].address);
        describe_server_info(w, &packet->listings[i].info);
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
        INFO = 8,
        PAGE = 16,
        LISTINGS = 32,
        PORT = 64,
        REACHED = 128,
    };
    static const uint8_t parts_of[DISCOVERY_KINDS] = {
        [DISCOVERY_QUERY] = PADDING,
        [DISCOVERY_STATUS] = INFO,
        [DISCOVERY_COOKIE] = COOKIE,
        [DISCOVERY_ANNOUNCE] = COOKIE | INFO,
        [DISCOVERY_LISTED] = COOKIE | ADDRESS,
        [DISCOVERY_WITHDRAW] = COOKIE,
        [DISCOVERY_ASK_PAGE] = COOKIE | PAGE,
        [DISCOVERY_PAGE] = PAGE | LISTINGS,
        [DISCOVERY_ASK_INTRODUCTION] = COOKIE | ADDRESS,
        [DISCOVERY_INTRODUCTION] = ADDRESS,
        [DISCOVERY_REGISTER] = COOKIE,
        [DISCOVERY_ASK_CHECK] = COOKIE | INFO | PORT,
        [DISCOVERY_CHECKED] = ADDRESS | REACHED,
    };
    DiscoveryPacket *packet = value;
    WIRE_INT(w, packet->kind, 0, DISCOVERY_KINDS - 1);
    WIRE_INT(w, packet->token, 0, UINT32_MAX);
    int parts = parts_of[packet->kind];
    if (parts & PADDING)
        wire_bytes(w, (uint8_t[QUERY_PADDING_BYTES]){0}, QUERY_PADDING_BYTES);
    if (parts & COOKIE)
        wire_bytes(w, packet->cookie, sizeof packet->cookie);
    if (parts & ADDRESS)
        describe_address(w, &packet->address);
    if (parts & INFO)
        describe_server_info(w, &packet->info);
    if (parts & PAGE)
        WIRE_INT(w, packet->page, 0, LISTINGS_MAX / LISTINGS_PER_PAGE);
    if (parts & LISTINGS)
        describe_listings(w, packet);
    if (parts & PORT)
        WIRE_INT(w, packet->port, 1, UINT16_MAX);
    if (parts & REACHED) {
        wire_bool(w, &packet->reached.udp);
        wire_bool(w, &packet->reached.tcp);
    }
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
