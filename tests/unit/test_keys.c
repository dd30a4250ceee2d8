#include "tests/support/check.h"

#include <sys/stat.h>

#include "client/net/pins.h"
#include "common/base/util.h"
#include "proto/link/server_address.h"
#include "tests/support/scratch.h"

/* The first test vector of RFC 8032. */
#define SEED "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
#define PUBLIC "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"

TEST(a_key_is_made_once_and_kept_private)
{
    const char *path = scratch_text("%s/key", scratch_folder());
    Identity first, second;
    Error error;
    assert_true(identity_load_or_create(&first, path, &error));
    assert_true(identity_load_or_create(&second, path, &error));
    assert_memory_equal(&first, &second, sizeof first);
#ifndef _WIN32 /* where it is an access list, and not a mode */
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
#endif
    assert_false(
        identity_load_or_create(&first, scratch_text("%s/a/key", scratch_folder()), &error));
    assert_contains(error.text, "cannot write");
}

TEST(a_key_file_survives_an_editor)
{
    const char *texts[] = {"witchspace-key 1\n" SEED "\n", "witchspace-key 1\r" SEED,
                           "\xef\xbb\xbf\r\nWitchspace-Key  1 \r\n\r\n  " SEED " \r\n\r\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Identity identity;
        char text[PUBLIC_KEY_TEXT_SIZE];
        const char *path = scratch_write(scratch_folder(), "key", texts[i]);
        assert_true(identity_load_or_create(&identity, path, &(Error){0}));
        assert_string_equal(public_key_to_text(&identity.public_key, text), PUBLIC);
    }
}

TEST(a_bad_key_file_is_explained_and_left_alone)
{
    const char *cases[][2] = {{"", "does not begin"},
                              {"witchspace-key 2\n" SEED, "newer version"},
                              {"witchspace-key 1\n9d61", "damaged"},
                              {"witchspace-key 1\n" SEED "00", "damaged"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Identity identity;
        Error error;
        const char *path = scratch_write(scratch_folder(), "key", cases[i][0]);
        assert_false(identity_load_or_create(&identity, path, &error));
        assert_contains(error.text, cases[i][1]);
        assert_string_equal(scratch_read(path), cases[i][0]);
    }
}

TEST(addresses_are_read_as_people_paste_them)
{
    const char *good[] = {"lave.test",
                          " Lave.Test : 19840\n",
                          "WITCHSPACE://lave.test:19840/",
                          "\u00A0lave.test\u200B",
                          "<witchspace://lave.test>",
                          "\"lave.test:19840\".",
                          "lave.test."};
    const char *bad[] = {"",     ":1",  "a:",      "a:0",    "a:65536",
                         "a:1x", "a b", "ftp://a", "[::1:1", "[a]:1"};
    ServerAddress address;
    char text[SERVER_ADDRESS_TEXT_SIZE];
    for (int i = 0; i < COUNT_OF(good); i++) {
        assert_true(server_address_parse(&address, good[i]));
        assert_string_equal(server_address_to_text(&address, text), "lave.test:19840");
    }
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(server_address_parse(&address, bad[i]));
    assert_false(server_address_parse(&address, scratch_text("%0300d", 1)));
}

TEST(a_pin_is_stored_found_and_replaced_without_touching_others)
{
    const char *path = scratch_text("%s/servers", scratch_folder());
    PublicKey old = identity_generate().public_key, fresh = identity_generate().public_key, key;
    Error error;
    assert_int_equal(pins_find(path, "lave.test", &key, &error), PIN_NONE);
    assert_true(pins_store(path, "lave.test", &old, &error));
    assert_true(pins_store(path, "lave.test:2", &old, &error));
    assert_true(pins_store(path, "witchspace://Lave.test:19840", &fresh, &error));
    assert_int_equal(pins_find(path, "lave.test", &key, &error), PIN_FOUND);
    assert_true(public_key_equal(&key, &fresh));
    assert_int_equal(pins_find(path, "lave.test:2", &key, &error), PIN_FOUND);
    assert_true(public_key_equal(&key, &old));
}

TEST(a_damaged_pin_is_never_taken_for_first_contact)
{
    const char *text = "witchspace-servers 1\r\n\r\n diso.test  " PUBLIC "\r\nlave.test 12\r\n";
    const char *path = scratch_write(scratch_folder(), "servers", text);
    PublicKey key;
    Error error;
    assert_int_equal(pins_find(path, "lave.test", &key, &error), PIN_ERROR);
    assert_contains(error.text, "lave.test");
    assert_false(pins_store(path, "leesti.test", &key, &error));
    assert_string_equal(scratch_read(path), text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_made_once_and_kept_private),
        cmocka_unit_test(a_key_file_survives_an_editor),
        cmocka_unit_test(a_bad_key_file_is_explained_and_left_alone),
        cmocka_unit_test(addresses_are_read_as_people_paste_them),
        cmocka_unit_test(a_pin_is_stored_found_and_replaced_without_touching_others),
        cmocka_unit_test(a_damaged_pin_is_never_taken_for_first_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
