#include <string.h>

#include "client/app/profile.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static void settings_and_key_last(void **state)
{
    (void)state;
    const char *folder = scratch_text("%s/new/profile", scratch_folder());
    Profile first, second;
    Problem problem;
    assert_true(profile_open(&first, folder, &problem));
    first.preferences.scheme = SCHEME_C64;
    SDL_strlcpy(first.preferences.name, "Zoë ; #1", sizeof first.preferences.name);
    assert_true(profile_save(&first, &problem));
    assert_non_null(
        strstr(scratch_read(profile_path(&first, "settings.ini").text), "\nversion = 1"));

    assert_true(profile_open(&second, folder, &problem));
    assert_int_equal(second.preferences.scheme, SCHEME_C64);
    assert_string_equal(second.preferences.name, first.preferences.name);
    assert_true(public_key_equal(&first.identity.public_key, &second.identity.public_key));
}

static void a_file_edited_by_hand_is_read(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    scratch_write(folder, "settings.ini", "\xEF\xBB\xBF[Controls]\r\n\r\n  Scheme = modern \r\n");
    Profile profile;
    Problem problem;
    assert_true(profile_open(&profile, folder, &problem));
    assert_int_equal(profile.preferences.scheme, SCHEME_MODERN);
    assert_true(profile.preferences.damping);
}

static void a_newer_file_is_refused_and_kept(void **state)
{
    (void)state;
    const char *folder = scratch_folder(), *text = "[profile]\nversion = 99\n";
    const char *path = scratch_write(folder, "settings.ini", text);
    Profile profile;
    Problem problem;
    assert_false(profile_open(&profile, folder, &problem));
    assert_non_null(strstr(problem.text, "version"));
    assert_string_equal(scratch_read(path), text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_and_key_last),
        cmocka_unit_test(a_file_edited_by_hand_is_read),
        cmocka_unit_test(a_newer_file_is_refused_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
