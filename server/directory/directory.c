#include "server/directory/directory.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"
#include "common/base/rate_limit.h"
#include "common/base/util.h"

enum { COOKIE_PERIOD_S = 60, RATE_BUCKETS = 1 << 16, SWEEP_PERIOD_S = 5 };

/* Only proved addresses are limited, or a forger could use up somebody else's limit. */
static const RateLimit PAGE_RATE = {.per_s = 200, .burst = 2 * LISTINGS_MAX / LISTINGS_PER_PAGE};
static const RateLimit INTRODUCTION_RATE = {.per_s = 4, .burst = 40};
static const RateLimit CHECK_RATE = {.per_s = 0.2, .burst = 8};

typedef struct {
    Listing listing;
    int socket;
    uint32_t token; /* from the server's announcements */
    double announced_s;
} Entry;

typedef struct {
    int count;
    Entry entries[LISTINGS_MAX]; /* in order of address */
} Table;

typedef struct {
    double pages_full_at_s, introductions_full_at_s, checks_full_at_s;
} AddressLimits;

struct Directory {
    DirectorySend *send;
    DirectoryCheck *check;
    void *context;
    uint8_t secret[crypto_generichash_KEYBYTES];
    double swept_s;
    Table listed, unlisted;
    AddressLimits limits[RATE_BUCKETS];
};

Directory *directory_create(DirectorySend *send, DirectoryCheck *check, void *context)
{
    if (sodium_init() < 0)
        fatal("cannot start libsodium");
    Directory *directory = allocate(1, sizeof *directory);
    directory->send = send;
    directory->check = check;
    directory->context = context;
    crypto_generichash_keygen(directory->secret);
    return directory;
}

void directory_destroy(Directory *directory)
{
    free(directory);
}

static void make_cookie(const Directory *directory, Address address, double at_s,
                        uint8_t cookie[COOKIE_BYTES])
{
    int64_t facts[2 + IP_BYTES / sizeof(int64_t)] = {(int64_t)floor(at_s / COOKIE_PERIOD_S),
                                                     address.port};
    memcpy(&facts[2], address.ip.bytes, IP_BYTES);
    crypto_generichash(cookie, COOKIE_BYTES, (const uint8_t *)facts, sizeof facts,
                       directory->secret, sizeof directory->secret);
}

static bool is_proved(const Directory *directory, Address from, const DiscoveryPacket *packet,
                      double now_s)
{
    for (int periods_ago = 0; periods_ago <= 1; periods_ago++) {
        uint8_t cookie[COOKIE_BYTES];
        make_cookie(directory, from, now_s - periods_ago * COOKIE_PERIOD_S, cookie);
        if (sodium_memcmp(cookie, packet->cookie, COOKIE_BYTES) == 0)
            return true;
    }
    return false;
}

static AddressLimits *limits_of(Directory *directory, Address from)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, ip_subscriber(from.ip).bytes, IP_BYTES, directory->secret);
    return &directory->limits[hash % RATE_BUCKETS];
}

/* The index at which the address is, or would be inserted. */
static int lower_bound(const Table *table, Address address)
{
    int low = 0, high = table->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (address_compare(table->entries[middle].listing.address, address) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Entry *find(Table *table, Address address)
{
    int at = lower_bound(table, address);
    bool found = at < table->count && address_equal(table->entries[at].listing.address, address);
    return found ? &table->entries[at] : NULL;
}

static Entry *insert(Table *table, Address address)
{
    Address first = {address.ip, 0}, last = {address.ip, UINT16_MAX};
    int on_host =
        lower_bound(table, last) - lower_bound(table, first) + (find(table, last) != NULL);
    if (table->count == LISTINGS_MAX || on_host >= LISTINGS_PER_HOST_MAX)
        return NULL;
    int at = lower_bound(table, address);
    Entry *entry = &table->entries[at];
    memmove(entry + 1, entry, (size_t)(table->count++ - at) * sizeof *entry);
    return entry;
}

static void sweep(Table *table, double now_s)
{
    int kept = 0;
    for (int i = 0; i < table->count; i++)
        if (now_s - table->entries[i].announced_s < LISTING_LIFE_S)
            table->entries[kept++] = table->entries[i];
    table->count = kept;
}

static void enter(Directory *directory, Table *table, Sender from, const DiscoveryPacket *packet,
                  double now_s)
{
    Entry *entry = find(table, from.address);
    if (!entry)
        entry = insert(table, from.address);
    if (!entry)
        return;
    *entry = (Entry){{from.address, packet->info}, from.socket, packet->token, now_s};
    DiscoveryPacket reply = {
        .kind = DISCOVERY_LISTED, .token = packet->token, .address = from.address};
    make_cookie(directory, from.address, now_s, reply.cookie);
    directory->send(directory->context, from, &reply);
}

static void withdraw(Table *table, Address server)
{
    Entry *entry = find(table, server);
    if (entry)
        memmove(entry, entry + 1,
                (size_t)(table->entries + --table->count - entry) * sizeof *entry);
}

static const Entry *find_server(Directory *directory, Address server)
{
    const Entry *entry = find(&directory->listed, server);
    return entry ? entry : find(&directory->unlisted, server);
}

uint32_t directory_token_of(Directory *directory, Address server)
{
    const Entry *entry = find(&directory->listed, server);
    return entry ? entry->token : 0;
}

static void send_page(Directory *directory, Sender from, const DiscoveryPacket *packet)
{
    DiscoveryPacket reply = {.kind = DISCOVERY_PAGE,
                             .token = packet->token,
                             .page = packet->page,
                             .total = (uint16_t)directory->listed.count};
    int first = packet->page * LISTINGS_PER_PAGE;
    reply.listing_count = clamp_int(directory->listed.count - first, 0, LISTINGS_PER_PAGE);
    for (int i = 0; i < reply.listing_count; i++)
        reply.listings[i] = directory->listed.entries[first + i].listing;
    directory->send(directory->context, from, &reply);
}

static void introduce(Directory *directory, Sender client, Address server)
{
    const Entry *entry = find_server(directory, server);
    if (entry)
        directory->send(directory->context, (Sender){server, entry->socket},
                        &(DiscoveryPacket){.kind = DISCOVERY_INTRODUCTION,
                                           .token = entry->token,
                                           .address = client.address});
}

static void serve(Directory *directory, Sender from, const DiscoveryPacket *packet, double now_s)
{
    DiscoveryKind kind = packet->kind;
    AddressLimits *limits = limits_of(directory, from.address);
    if (kind == DISCOVERY_WITHDRAW || kind == DISCOVERY_REGISTER)
        withdraw(&directory->listed, from.address);
    if (kind == DISCOVERY_WITHDRAW)
        withdraw(&directory->unlisted, from.address);
    else if (kind == DISCOVERY_ANNOUNCE)
        enter(directory, &directory->listed, from, packet, now_s);
    else if (kind == DISCOVERY_REGISTER)
        enter(directory, &directory->unlisted, from, packet, now_s);
    else if (kind == DISCOVERY_ASK_PAGE && rate_take(PAGE_RATE, &limits->pages_full_at_s, now_s))
        send_page(directory, from, packet);
    else if (kind == DISCOVERY_ASK_INTRODUCTION &&
             rate_take(INTRODUCTION_RATE, &limits->introductions_full_at_s, now_s))
        introduce(directory, from, packet->address);
    else if (kind == DISCOVERY_ASK_CHECK && rate_take(CHECK_RATE, &limits->checks_full_at_s, now_s))
        directory->check(directory->context, from, packet);
}

void directory_receive(Directory *directory, Sender from, const DiscoveryPacket *packet,
                       double now_s)
{
    static const bool IS_REQUEST[DISCOVERY_KINDS] = {
        [DISCOVERY_ANNOUNCE] = true, [DISCOVERY_WITHDRAW] = true,
        [DISCOVERY_ASK_PAGE] = true, [DISCOVERY_ASK_INTRODUCTION] = true,
        [DISCOVERY_REGISTER] = true, [DISCOVERY_ASK_CHECK] = true,
    };
    if (!IS_REQUEST[packet->kind])
        return;
    if (!is_proved(directory, from.address, packet, now_s)) {
        DiscoveryPacket reply = {.kind = DISCOVERY_COOKIE, .token = packet->token};
        make_cookie(directory, from.address, now_s, reply.cookie);
        directory->send(directory->context, from, &reply);
        return;
    }
    if (now_s - directory->swept_s >= SWEEP_PERIOD_S) {
        sweep(&directory->listed, now_s);
        sweep(&directory->unlisted, now_s);
        directory->swept_s = now_s;
    }
    serve(directory, from, packet, now_s);
}
