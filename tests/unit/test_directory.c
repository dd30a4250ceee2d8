#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

#include "client/net/address_list.h"
#include "server/directory/directory.h"

typedef struct {
    Directory *directory;
    double now_s;
    int sent_count;
    Address sent_to;
    DiscoveryPacket sent;
} Office;

static void record(void *context, Address to, const DiscoveryPacket *packet)
{
    Office *office = context;
    office->sent_count++;
    office->sent_to = to;
    office->sent = *packet;
}

static void open_office(Office *office)
{
    *office = (Office){.directory = directory_create(record, office), .now_s = 1000};
}

static size_t size_of(const DiscoveryPacket *packet)
{
    uint8_t bytes[LINK_MTU_BYTES - 4];
    size_t size = discovery_packet_encode(packet, bytes, sizeof bytes);
    assert_true(size > 0);
    return size;
}

/* As an honest sender does it: once to be given a cookie, and again with it. */
static void post(Office *office, Address from, DiscoveryPacket packet)
{
    directory_hear(office->directory, from, &packet, office->now_s);
    assert_int_equal(office->sent.kind, DISCOVERY_COOKIE);
    assert_true(size_of(&office->sent) <= size_of(&packet));
    memcpy(packet.cookie, office->sent.cookie, COOKIE_BYTES);
    directory_hear(office->directory, from, &packet, office->now_s);
}

static int count_listed(Office *office)
{
    post(office, (Address){99, 99}, (DiscoveryPacket){.kind = DISCOVERY_ASK_PAGE});
    assert_int_equal(office->sent.kind, DISCOVERY_PAGE);
    return office->sent.total;
}

static Advert largest_advert(void)
{
    Advert advert = {UINT32_MAX, UINT16_MAX, "", "", UINT16_MAX, UINT16_MAX, true};
    memset(advert.name, 'x', sizeof advert.name - 1);
    memset(advert.mode, 'x', sizeof advert.mode - 1);
    return advert;
}

TEST(no_status_is_bigger_than_the_query_for_it)
{
    assert_true(size_of(&(DiscoveryPacket){.kind = DISCOVERY_STATUS, .advert = largest_advert()}) <=
                size_of(&(DiscoveryPacket){.kind = DISCOVERY_QUERY}));
}

TEST(only_a_server_that_proves_its_address_is_listed_or_taken_off)
{
    Office office;
    open_office(&office);
    const Address server = {1, 19840}, forger = {2, 19840};
    DiscoveryPacket announcement = {.kind = DISCOVERY_ANNOUNCE};
    directory_hear(office.directory, forger, &announcement, office.now_s);
    memcpy(announcement.cookie, office.sent.cookie, COOKIE_BYTES);
    directory_hear(office.directory, server, &announcement, office.now_s);
    assert_int_equal(count_listed(&office), 0);

    post(&office, server, announcement);
    assert_true(office.sent.kind == DISCOVERY_LISTED && address_equal(office.sent.address, server));
    directory_hear(office.directory, server, &(DiscoveryPacket){.kind = DISCOVERY_WITHDRAW},
                   office.now_s);
    assert_int_equal(count_listed(&office), 1);
    post(&office, server, (DiscoveryPacket){.kind = DISCOVERY_WITHDRAW});
    assert_int_equal(count_listed(&office), 0);
    directory_destroy(office.directory);
}

TEST(a_silent_server_is_dropped_and_one_host_cannot_fill_the_list)
{
    Office office;
    open_office(&office);
    for (uint16_t port = UINT16_MAX; port > UINT16_MAX - 100; port--)
        post(&office, (Address){1, port}, (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE});
    assert_int_equal(count_listed(&office), LISTINGS_PER_HOST_MAX);
    office.now_s += LISTING_LIFE_S;
    assert_int_equal(count_listed(&office), 0);
    directory_destroy(office.directory);
}

TEST(the_pages_of_a_full_directory_hold_each_server_once)
{
    Office office;
    open_office(&office);
    for (uint32_t host = 1; host <= LISTINGS_MAX + 5; host++)
        post(&office, (Address){host * 2654435761U, 65535},
             (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE, .advert = largest_advert()});
    int seen = 0;
    Address last = {0};
    for (uint16_t page = 0; page * LISTINGS_PER_PAGE < LISTINGS_MAX; page++) {
        post(&office, (Address){7, 7},
             (DiscoveryPacket){.kind = DISCOVERY_ASK_PAGE, .token = UINT32_MAX, .page = page});
        size_of(&office.sent);
        for (int i = 0; i < office.sent.listing_count; i++, seen++) {
            assert_true(address_compare(last, office.sent.listings[i].address) < 0);
            last = office.sent.listings[i].address;
        }
    }
    assert_int_equal(seen, LISTINGS_MAX);
    directory_destroy(office.directory);
}

TEST(only_a_listed_server_is_told_of_a_client_and_only_so_often)
{
    Office office;
    open_office(&office);
    const Address server = {1, 19840}, client = {2, 4000};
    const DiscoveryPacket request = {.kind = DISCOVERY_INTRODUCE_ME, .address = server};
    post(&office, client, request);
    assert_int_equal(office.sent.kind, DISCOVERY_COOKIE);

    post(&office, server, (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE, .token = 42});
    post(&office, client, request);
    assert_true(office.sent.kind == DISCOVERY_MEET && office.sent.token == 42);
    assert_true(address_equal(office.sent_to, server) &&
                address_equal(office.sent.address, client));
    int introductions = 0;
    for (int i = 0; i < 1000; i++) {
        post(&office, client, request);
        introductions += office.sent.kind == DISCOVERY_MEET;
    }
    assert_in_range(introductions, 1, 40);
    directory_destroy(office.directory);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_status_is_bigger_than_the_query_for_it),
        cmocka_unit_test(only_a_server_that_proves_its_address_is_listed_or_taken_off),
        cmocka_unit_test(a_silent_server_is_dropped_and_one_host_cannot_fill_the_list),
        cmocka_unit_test(the_pages_of_a_full_directory_hold_each_server_once),
        cmocka_unit_test(only_a_listed_server_is_told_of_a_client_and_only_so_often),
        cmocka_unit_test(a_list_of_addresses_knows_one_address_however_it_is_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
