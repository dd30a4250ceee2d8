#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/link/invitation.h"
#include "tests/support/scratch.h"

#define KEY "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"

static Invitation parsed(const char *text)
{
    Invitation invitation;
    Error error;
    if (!invitation_parse(&invitation, text, &error))
        fail_msg("%s: %s", text, error.text);
    return invitation;
}

static const char *spelling(const ServerAddress *address)
{
    char text[SERVER_ADDRESS_TEXT_SIZE];
    return scratch_text("%s", server_address_to_text(address, text));
}

static const char *rewritten(const char *text)
{
    Invitation invitation = parsed(text);
    char link[INVITATION_TEXT_SIZE];
    return scratch_text("%s", invitation_to_text(&invitation, link));
}

TEST(every_form_of_address_is_an_invitation_without_a_key)
{
    const char *cases[][2] = {
        {"Lave.test", "lave.test:19840"},
        {"http://lave.test:2000", "lave.test:2000"},
        {"http://lave.test:2000/play?name=Jameson", "lave.test:2000"},
        {"http://lave.test/", "lave.test:80"},
        {"HTTPS://lave.test/watch", "https://lave.test:443"},
        {"[2001:DB8:0::1]:2000", "[2001:db8::1]:2000"},
        {"(http://[::1]:2000/).", "[::1]:2000"},
        {"2001:db8::1.", "[2001:db8::1]:19840"},
        {"cafe:80", "cafe:80"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Invitation invitation = parsed(cases[i][0]);
        assert_int_equal(invitation.address_count, 1);
        assert_false(invitation.has_key);
        assert_string_equal(spelling(&invitation.addresses[0]), cases[i][1]);
    }
}

TEST(a_link_holds_the_addresses_the_directory_the_relay_and_the_key)
{
    const char *link = "http://lave.test:19840/play#key=" KEY ",relay=https://relay.test:443,"
                       "directory=list.test:19841,at=192.168.1.2:19840,at=[2001:db8::2]:19840";
    Invitation invitation = parsed(link);
    assert_int_equal(invitation.address_count, 3);
    assert_string_equal(invitation.addresses[2].host, "2001:db8::2");
    assert_string_equal(invitation.directory.host, "list.test");
    assert_true(invitation.relay.tls);
    assert_string_equal(invitation_relay_path(&invitation, (char[RELAY_PATH_SIZE]){0}),
                        "/relay/" KEY);
    assert_string_equal(rewritten(link), link);
}

TEST(the_relay_that_serves_the_page_is_not_taken_for_the_game)
{
    const char *link =
        "http://relay.test:19841/play#key=" KEY ",relay=relay.test:19841,at=10.0.0.2:19840";
    Invitation invitation = parsed(link);
    assert_int_equal(invitation.address_count, 1);
    assert_string_equal(invitation.addresses[0].host, "10.0.0.2");
    assert_string_equal(invitation_main_address(&invitation)->host, "relay.test");
    assert_string_equal(rewritten(link), link);
}

TEST(a_link_survives_being_pasted_and_skips_fields_from_later_versions)
{
    const char *cases[] = {
        " <http://a.test:1/play#key=" KEY ",at=[::2]:2>\r\n",
        "\u00A0http://a.test:1/play#at=%5B::2%5D:2,key=" KEY ".\u200B",
        "\"witchspace://a.test:1#key=" KEY ",later=1,flag,at=[::2]:2,at=[::2]:2\",",
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(rewritten(cases[i]), "http://a.test:1/play#key=" KEY ",at=[::2]:2");
}

TEST(a_damaged_link_is_refused_with_the_cause)
{
    const char *cases[][2] = {
        {"http://a.test:1/play#key=d75a98", "cut short at \"key=\""},
        {"http://a.test:1/play#key", "cut short at \"key=\""},
        {"http://a.test:1/play#key=" KEY ",at=b.test:", "cut short at \"at=\""},
        {"http://a.test:1/play#relay=a.test:1", "lost its key"},
        {"http://a.test:1/play#key=" KEY " see you at eight", "other text"},
        {"see you at eight", "not an address"},
        {scratch_text("http://a.test/%02000d", 1), "at most 1023 bytes"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(invitation_parse(&(Invitation){0}, cases[i][0], &error));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(addresses_that_do_not_fit_are_left_out_whole)
{
    Invitation invitation = parsed("a.test#key=" KEY);
    for (int i = 0; i < 2 * INVITATION_ADDRESSES_MAX; i++) {
        ServerAddress address;
        assert_true(server_address_parse(&address, scratch_text("%0200d.test", i)));
        invitation_add_address(&invitation, &address);
    }
    assert_int_equal(invitation.address_count, INVITATION_ADDRESSES_MAX);
    Invitation read = parsed(invitation_to_text(&invitation, (char[INVITATION_TEXT_SIZE]){0}));
    assert_int_equal(read.address_count, 5);
    assert_true(server_address_equal(&read.addresses[4], &invitation.addresses[4]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_address_is_an_invitation_without_a_key),
        cmocka_unit_test(a_link_holds_the_addresses_the_directory_the_relay_and_the_key),
        cmocka_unit_test(the_relay_that_serves_the_page_is_not_taken_for_the_game),
        cmocka_unit_test(a_link_survives_being_pasted_and_skips_fields_from_later_versions),
        cmocka_unit_test(a_damaged_link_is_refused_with_the_cause),
        cmocka_unit_test(addresses_that_do_not_fit_are_left_out_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
