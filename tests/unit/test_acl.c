#include "server/instance/acl.h"

#include "tests/support/check.h"

static Who who(const char *text)
{
    Who parsed;
    assert_true(who_parse(&parsed, text, &(Error){0}));
    return parsed;
}

static void ban(Acl *acl, const char *text, int64_t until_s)
{
    Who banned = who(text);
    AclEntry entry = acl_entry_new(ACL_BANS, &banned, "", "");
    entry.until_s = until_s;
    acl_put(acl, &entry);
}

static bool is_on(const Acl *acl, AclList list, const char *address)
{
    IpAddress ip;
    assert_true(ip_from_text(&ip, address));
    return acl_find_address(acl, list, ip) != NULL;
}

TEST(a_range_has_one_spelling_and_may_not_be_absurdly_wide)
{
    assert_string_equal(who("192.0.2.77/20").text, "192.0.0.0/20");
    assert_string_equal(who("192.0.2.77/32").text, "192.0.2.77");
    assert_string_equal(who("2001:DB8:1:2::9/48").text, "2001:db8:1::/48");
    assert_string_equal(who("2001:db8:1:2::9/128").text, "2001:db8:1:2::/64");
    assert_false(who_parse(&(Who){0}, "10.0.0.0/7", &(Error){0}));
    assert_false(who_parse(&(Who){0}, "10.0.0.0/33", &(Error){0}));
}

TEST(a_range_holds_its_own_addresses_in_its_own_list_and_no_others)
{
    Acl acl = {0};
    ban(&acl, "192.0.2.128/25", 0);
    ban(&acl, "2001:db8:1::/48", 0);
    ban(&acl, "::/8", 0); /* where IPv4 addresses are mapped */
    assert_true(is_on(&acl, ACL_BANS, "192.0.2.128") && is_on(&acl, ACL_BANS, "192.0.2.255"));
    assert_false(is_on(&acl, ACL_BANS, "192.0.2.127") || is_on(&acl, ACL_BANS, "192.0.3.128"));
    assert_true(is_on(&acl, ACL_BANS, "2001:db8:1:ffff::1"));
    assert_false(is_on(&acl, ACL_BANS, "2001:db8:2::1"));
    assert_false(is_on(&acl, ACL_MUTES, "192.0.2.128"));
    acl_free(&acl);
}

TEST(each_entry_ends_at_its_own_time_and_a_new_one_replaces_it)
{
    Acl acl = {0};
    ban(&acl, "192.0.2.3", 300);
    ban(&acl, "192.0.2.1", 100);
    ban(&acl, "192.0.2.2", 100);
    ban(&acl, "192.0.2.2", 0);
    assert_false(acl_expire(&acl, 99));
    assert_true(acl_expire(&acl, 100));
    assert_false(is_on(&acl, ACL_BANS, "192.0.2.1"));
    assert_int_equal(acl.count, 2);
    assert_true(acl_expire(&acl, 300));
    assert_true(acl.count == 1 && is_on(&acl, ACL_BANS, "192.0.2.2"));
    acl_free(&acl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_has_one_spelling_and_may_not_be_absurdly_wide),
        cmocka_unit_test(a_range_holds_its_own_addresses_in_its_own_list_and_no_others),
        cmocka_unit_test(each_entry_ends_at_its_own_time_and_a_new_one_replaces_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
