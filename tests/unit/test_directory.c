#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

#include "client/net/address_list.h"
#include "common/base/util.h"
#include "server/directory/directory.h"

typedef struct {
    Directory *directory;
    double now_s;
    int sent_count, check_count;
    Address sent_to;
    DiscoveryPacket sent;
} Rig;

static void record(void *context, Sender to, const DiscoveryPacket *packet)
{
    Rig *rig = context;
    rig->sent_count++;
    rig->sent_to = to.address;
    rig->sent = *packet;
}

static void count_check(void *rig, UNUSED Sender server, UNUSED const DiscoveryPacket *request)
{
    ((Rig *)rig)->check_count++;
}

static void open_office(Rig *rig)
{
    *rig = (Rig){.directory = directory_create(record, count_check, rig), .now_s = 1000};
}

static size_t size_of(const DiscoveryPacket *packet)
{
    uint8_t bytes[LINK_MTU_BYTES - 4];
    size_t size = discovery_packet_encode(packet, bytes, sizeof bytes);
    assert_true(size > 0);
    return size;
}

/* As an honest sender does it: once to be given a cookie, and again with it. */
static void deliver(Rig *rig, Address from, DiscoveryPacket packet)
{
    directory_receive(rig->directory, (Sender){.address = from}, &packet, rig->now_s);
    assert_int_equal(rig->sent.kind, DISCOVERY_COOKIE);
    assert_true(size_of(&rig->sent) <= size_of(&packet));
    memcpy(packet.cookie, rig->sent.cookie, COOKIE_BYTES);
    directory_receive(rig->directory, (Sender){.address = from}, &packet, rig->now_s);
}

static int count_listed(Rig *rig)
{
    deliver(rig, (Address){ip_from_v4(99), 99}, (DiscoveryPacket){.kind = DISCOVERY_ASK_PAGE});
    assert_int_equal(rig->sent.kind, DISCOVERY_PAGE);
    return rig->sent.total;
}

static ServerInfo largest_advert(void)
{
    ServerInfo info = {UINT32_MAX, UINT16_MAX, "", "", UINT16_MAX, UINT16_MAX, true};
    memset(info.name, 'x', sizeof info.name - 1);
    memset(info.mode, 'x', sizeof info.mode - 1);
    return info;
}

TEST(no_status_is_bigger_than_the_query_for_it)
{
    assert_true(size_of(&(DiscoveryPacket){.kind = DISCOVERY_STATUS, .info = largest_advert()}) <=
                size_of(&(DiscoveryPacket){.kind = DISCOVERY_QUERY}));
}

TEST(only_a_server_that_proves_its_address_is_listed_or_taken_off)
{
    Rig rig;
    open_office(&rig);
    const Address server = {ip_from_v4(1), 19840}, forger = {ip_from_v4(2), 19840};
    DiscoveryPacket announcement = {.kind = DISCOVERY_ANNOUNCE};
    directory_receive(rig.directory, (Sender){.address = forger}, &announcement, rig.now_s);
    memcpy(announcement.cookie, rig.sent.cookie, COOKIE_BYTES);
    directory_receive(rig.directory, (Sender){.address = server}, &announcement, rig.now_s);
    assert_int_equal(count_listed(&rig), 0);

    deliver(&rig, server, announcement);
    assert_true(rig.sent.kind == DISCOVERY_LISTED && address_equal(rig.sent.address, server));
    directory_receive(rig.directory, (Sender){.address = server},
                      &(DiscoveryPacket){.kind = DISCOVERY_WITHDRAW}, rig.now_s);
    assert_int_equal(count_listed(&rig), 1);
    deliver(&rig, server, (DiscoveryPacket){.kind = DISCOVERY_WITHDRAW});
    assert_int_equal(count_listed(&rig), 0);
    directory_destroy(rig.directory);
}

TEST(a_silent_server_is_dropped_and_one_host_cannot_fill_the_list)
{
    Rig rig;
    open_office(&rig);
    for (uint16_t port = UINT16_MAX; port > UINT16_MAX - 100; port--)
        deliver(&rig, (Address){ip_from_v4(1), port},
                (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE});
    assert_int_equal(count_listed(&rig), LISTINGS_PER_HOST_MAX);
    rig.now_s += LISTING_LIFE_S;
    assert_int_equal(count_listed(&rig), 0);
    directory_destroy(rig.directory);
}

TEST(the_pages_of_a_full_directory_hold_each_server_once)
{
    Rig rig;
    open_office(&rig);
    for (uint32_t host = 1; host <= LISTINGS_MAX + 5; host++)
        deliver(&rig, (Address){ip_from_v4(host * 2654435761U), 65535},
                (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE, .info = largest_advert()});
    int seen = 0;
    Address last = {0};
    for (uint16_t page = 0; page * LISTINGS_PER_PAGE < LISTINGS_MAX; page++) {
        deliver(&rig, (Address){ip_from_v4(7), 7},
                (DiscoveryPacket){.kind = DISCOVERY_ASK_PAGE, .token = UINT32_MAX, .page = page});
        size_of(&rig.sent);
        for (int i = 0; i < rig.sent.listing_count; i++, seen++) {
            assert_true(address_compare(last, rig.sent.listings[i].address) < 0);
            last = rig.sent.listings[i].address;
        }
    }
    assert_int_equal(seen, LISTINGS_MAX);
    directory_destroy(rig.directory);
}

TEST(only_a_listed_server_is_told_of_a_client_and_only_so_often)
{
    Rig rig;
    open_office(&rig);
    const Address server = {ip_from_v4(1), 19840}, client = {ip_from_v4(2), 4000};
    const DiscoveryPacket request = {.kind = DISCOVERY_ASK_INTRODUCTION, .address = server};
    deliver(&rig, client, request);
    assert_int_equal(rig.sent.kind, DISCOVERY_COOKIE);

    deliver(&rig, server, (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE, .token = 42});
    deliver(&rig, client, request);
    assert_true(rig.sent.kind == DISCOVERY_INTRODUCTION && rig.sent.token == 42);
    assert_true(address_equal(rig.sent_to, server) && address_equal(rig.sent.address, client));
    int introductions = 0;
    for (int i = 0; i < 1000; i++) {
        deliver(&rig, client, request);
        introductions += rig.sent.kind == DISCOVERY_INTRODUCTION;
    }
    assert_in_range(introductions, 1, 40);
    directory_destroy(rig.directory);
}

TEST(a_list_of_addresses_knows_one_address_however_it_is_spelt)
{
    char list[ADDRESS_LIST_SIZE] = "one.example two.example:2";
    assert_true(address_list_has(list, "witchspace://ONE.example:19840/"));
    assert_false(address_list_has(list, "two.example"));
    address_list_promote(list, "three.example", 2);
    assert_string_equal(list, "three.example:19840 one.example:19840");
    assert_true(address_list_remove(list, "three.example"));
    assert_false(address_list_remove(list, "three.example"));

    Error error;
    assert_false(address_list_check("fine.example bad:port", &error));
    assert_contains(error.text, "'bad:port'");
}

TEST(a_private_server_is_introduced_and_never_listed)
{
    Rig rig;
    open_office(&rig);
    const Address server = {ip_from_v4(1), 19840}, client = {ip_from_v4(2), 2};
    deliver(&rig, server, (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE, .token = 7});
    assert_int_equal(directory_token_of(rig.directory, server), 7);
    deliver(&rig, server, (DiscoveryPacket){.kind = DISCOVERY_REGISTER, .token = 8});
    assert_int_equal(count_listed(&rig), 0);
    assert_int_equal(directory_token_of(rig.directory, server), 0);
    deliver(&rig, client, (DiscoveryPacket){.kind = DISCOVERY_ASK_INTRODUCTION, .address = server});
    assert_int_equal(rig.sent.kind, DISCOVERY_INTRODUCTION);
    assert_true(address_equal(rig.sent_to, server));
    directory_destroy(rig.directory);
}

TEST(a_port_is_checked_only_for_a_proved_address_and_only_so_often)
{
    Rig rig;
    open_office(&rig);
    const Address server = {ip_from_v4(1), 19840};
    const DiscoveryPacket request = {.kind = DISCOVERY_ASK_CHECK, .port = 19840};
    directory_receive(rig.directory, (Sender){.address = server}, &request, rig.now_s);
    assert_int_equal(rig.check_count, 0);
    for (int i = 0; i < 100; i++)
        deliver(&rig, server, request);
    assert_int_equal(rig.check_count, 8);
    directory_destroy(rig.directory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_private_server_is_introduced_and_never_listed),
        cmocka_unit_test(a_port_is_checked_only_for_a_proved_address_and_only_so_often),
        cmocka_unit_test(no_status_is_bigger_than_the_query_for_it),
        cmocka_unit_test(only_a_server_that_proves_its_address_is_listed_or_taken_off),
        cmocka_unit_test(a_silent_server_is_dropped_and_one_host_cannot_fill_the_list),
        cmocka_unit_test(the_pages_of_a_full_directory_hold_each_server_once),
        cmocka_unit_test(only_a_listed_server_is_told_of_a_client_and_only_so_often),
        cmocka_unit_test(a_list_of_addresses_knows_one_address_however_it_is_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
