/* Discovery packets, to each end that acts on them: a directory, a player's list of games, and a
 * server that lists itself. None has a socket, so whatever address an input names, nothing is sent.
 */
#include <stdlib.h>
#include <string.h>

#include "client/net/server_browser.h"
#include "common/base/util.h"
#include "server/directory/directory.h"
#include "server/discovery/announcer.h"
#include "tests/fuzz/seed_traffic.h"
#include "tests/support/check.h"

/* A piece is a discovery packet. Its tag says who sends it, whether with the cookie or token that
 * is expected of them, and how many seconds pass first. */
enum { SENDERS = 4, PROVED_BIT = 4, SECONDS_SHIFT = 3 };

typedef struct {
    DiscoveryPacket packet;
    size_t size;
    int sender;
    bool proved;
} Delivery;

static bool delivery_next(Bytes *input, Delivery *delivery, double *now_s)
{
    for (Piece piece; piece_next(input, &piece);) {
        if (!discovery_packet_decode(&delivery->packet, piece.body.bytes, piece.body.size))
            continue;
        delivery->size = piece.body.size;
        delivery->sender = piece.tag % SENDERS;
        delivery->proved = piece.tag & PROVED_BIT;
        *now_s += piece.tag >> SECONDS_SHIFT;
        return true;
    }
    return false;
}

static Address address_of(int sender)
{
    return (Address){ip_loopback(), (uint16_t)(sender + 1)};
}

static DiscoveryPacket full_packet(DiscoveryKind kind)
{
    const ServerInfo info = {.id = 1, .name = "Lave", .mode = "duel", .pilots = 1, .max_pilots = 2};
    return (DiscoveryPacket){.kind = kind,
                             .cookie = {1},
                             .address = address_of(0),
                             .info = info,
                             .port = 1,
                             .total = 2 * LISTINGS_PER_PAGE,
                             .listing_count = 2,
                             .listings = {{address_of(1), info}, {address_of(2), info}}};
}

/* Each kind twice from each of two senders, after `first` has come twice from another. */
static void seed_each_kind(SeedWriter *seeds, DiscoveryKind first)
{
    for (DiscoveryKind kind = 0; kind < DISCOVERY_KINDS; kind++) {
        for (int turn = 0; turn < 6; turn++) {
            DiscoveryPacket card = full_packet(turn < 2 ? first : kind);
            card.page = turn > 3;
            seed_discovery_packet(seeds, turn / 2 | turn % 2 * PROVED_BIT | 1 << SECONDS_SHIFT,
                                  &card, 0);
        }
        seed_end(seeds);
    }
}

/* One directory is megabytes, so it is kept, and left to forget each input before the next. */
typedef struct {
    Directory *directory;
    double now_s;
    uint8_t cookie[COOKIE_BYTES];
    size_t bytes_sent;
} DirectoryFixture;

/* The last sender is a crowd: more ports of one address than may be listed. */
enum { CROWD = SENDERS - 1, CROWD_PORTS = LISTINGS_PER_HOST_MAX + 1, FORGETTING_S = 3600 };

static void hear_directory(void *context, UNUSED Sender to, const DiscoveryPacket *packet)
{
    DirectoryFixture *fixture = context;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = discovery_packet_encode(packet, bytes, sizeof bytes);
    assert_true(size > 0);
    assert_true(packet->total <= LISTINGS_PER_HOST_MAX);
    fixture->bytes_sent += size;
    if (packet->kind == DISCOVERY_COOKIE)
        memcpy(fixture->cookie, packet->cookie, COOKIE_BYTES);
}

static void ignore_check(UNUSED void *context, UNUSED Sender server,
                         UNUSED const DiscoveryPacket *request)
{
}

static void *open_directory(void)
{
    DirectoryFixture *fixture = allocate(1, sizeof *fixture);
    fixture->directory = directory_create(hear_directory, ignore_check, fixture);
    return fixture;
}

static void close_directory(void *context)
{
    DirectoryFixture *fixture = context;
    directory_destroy(fixture->directory);
    free(fixture);
}

static void tell_directory(DirectoryFixture *fixture, Address from, Delivery delivery)
{
    fixture->bytes_sent = 0;
    directory_receive(fixture->directory, (Sender){.address = from}, &delivery.packet,
                      fixture->now_s);
    assert_true(fixture->bytes_sent <= delivery.size);
    if (!delivery.proved)
        return;
    memcpy(delivery.packet.cookie, fixture->cookie, COOKIE_BYTES);
    directory_receive(fixture->directory, (Sender){.address = from}, &delivery.packet,
                      fixture->now_s);
}

static bool run_directory(void *context, Bytes input)
{
    DirectoryFixture *fixture = context;
    fixture->now_s += FORGETTING_S;
    bool answered = false;
    for (Delivery delivery; delivery_next(&input, &delivery, &fixture->now_s);) {
        for (int i = 0; i < (delivery.sender == CROWD ? CROWD_PORTS : 1); i++)
            tell_directory(fixture, address_of(delivery.sender + i), delivery);
        answered |= fixture->bytes_sent > 0;
    }
    return answered;
}

static void seed_directory(SeedWriter *seeds)
{
    DiscoveryPacket card = full_packet(DISCOVERY_ANNOUNCE);
    seed_discovery_packet(seeds, CROWD | PROVED_BIT, &card, 0);
    seed_each_kind(seeds, DISCOVERY_ANNOUNCE);
}

const FuzzTarget fuzz_directory = {"directory", seed_directory, run_directory, open_directory,
                                   close_directory};

static int look_at_games(ServerBrowser *browser)
{
    int known = 0;
    for (GameSource source = 0; source < SOURCE_COUNT; source++)
        for (int i = 0; i < browser->lists[source].count; i++) {
            FoundGame *game = &browser->lists[source].games[i];
            server_browser_query(browser, game);
            assert_true(text_is_plain(game->info.name, strlen(game->info.name)));
            known += game->known && server_browser_game_status(game) != QUERY_SILENT;
        }
    return known;
}

/* The first two senders are directories, the third is a favourite, and the last is on the LAN. A
 * discovery packet that is no answer stands for the player typing its name into the filter. */
static bool run_browser(UNUSED void *fixture, Bytes input)
{
    enum { ON_LAN = SENDERS - 1 };
    ServerBrowser *browser = allocate(1, sizeof *browser);
    browser->socket = NULL;
    server_browser_refresh(browser, "127.0.0.1:1 127.0.0.1:2");
    server_browser_set_favourites(browser, "127.0.0.1:3");
    double now_s = 0;
    server_browser_update(browser, now_s);
    int known = look_at_games(browser);
    for (Delivery delivery; delivery_next(&input, &delivery, &now_s);) {
        DiscoveryPacket *card = &delivery.packet;
        if (delivery.proved)
            card->token = card->kind == DISCOVERY_STATUS
                              ? browser->token + (delivery.sender == ON_LAN)
                              : browser->directories.token;
        if (card->kind == DISCOVERY_ANNOUNCE)
            server_browser_filter(browser, card->info.name);
        server_browser_receive(browser, address_of(delivery.sender), card);
        server_browser_update(browser, now_s);
        known += look_at_games(browser);
    }
    server_browser_close(browser);
    free(browser);
    return known > 0;
}

static void seed_browser(SeedWriter *seeds)
{
    DiscoveryPacket card = full_packet(DISCOVERY_STATUS);
    seed_discovery_packet(seeds, (SENDERS - 1) | PROVED_BIT, &card, 0);
    seed_each_kind(seeds, DISCOVERY_PAGE);
}

const FuzzTarget fuzz_browser = {
    .name = "browser", .write_seeds = seed_browser, .run = run_browser};

static ServerInfo any_server_info(UNUSED void *context)
{
    return full_packet(DISCOVERY_ANNOUNCE).info;
}

/* The first sender is its directory, and nobody else may be believed. */
static bool run_announcer(UNUSED void *fixture, Bytes input)
{
    uv_loop_t loop;
    assert_int_equal(uv_loop_init(&loop), 0);
    Announcer announcer;
    Inviter inviter = {0};
    announcer_start(&announcer, &loop,
                    &(AnnouncerOptions){.port = 1,
                                        .name = {"127.0.0.1", 1},
                                        .listed = true,
                                        .info = any_server_info,
                                        .inviter = &inviter});
    uv_run(&loop, UV_RUN_NOWAIT);
    bool spoken = false;
    for (Delivery delivery; delivery_next(&input, &delivery, &(double){0});) {
        delivery.packet.token = announcer.token + !delivery.proved;
        spoken |= delivery.proved && delivery.sender == 0;
        announcer_receive(&announcer, address_of(delivery.sender), &delivery.packet);
    }
    assert_true(spoken || !announcer.known);
    uv_close((uv_handle_t *)&announcer.timer, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
    announcer_stop(&announcer);
    return announcer.known;
}

static void seed_announcer(SeedWriter *seeds)
{
    for (DiscoveryKind kind = 0; kind < DISCOVERY_KINDS; kind++) {
        DiscoveryPacket card = full_packet(kind);
        seed_discovery_packet(seeds, PROVED_BIT, &card, 0);
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_announcer = {
    .name = "announcer", .write_seeds = seed_announcer, .run = run_announcer};
