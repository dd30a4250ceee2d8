#include <string.h>

#include "client/profile/profile.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

TEST(settings_and_key_last)
{
    const char *folder = scratch_text("%s/new/profile", scratch_folder());
    Profile first, second;
    Error error;
    assert_true(profile_open(&first, folder, &error));
    first.preferences.scheme = SCHEME_C64;
    SDL_strlcpy(first.preferences.name, "Zoë ; #1", sizeof first.preferences.name);
    assert_true(profile_save(&first, &error));
    assert_non_null(
        strstr(scratch_read(profile_path(&first, "settings.ini").text), "\nversion = 1"));

    assert_true(profile_open(&second, folder, &error));
    assert_int_equal(second.preferences.scheme, SCHEME_C64);
    assert_string_equal(second.preferences.name, first.preferences.name);
    assert_true(public_key_equal(&first.identity.public_key, &second.identity.public_key));
}

TEST(a_file_edited_by_hand_is_read)
{
    const char *folder = scratch_folder();
    scratch_write(folder, "settings.ini", "\xEF\xBB\xBF[Controls]\r\n\r\n  Scheme = modern \r\n");
    Profile profile;
    Error error;
    assert_true(profile_open(&profile, folder, &error));
    assert_int_equal(profile.preferences.scheme, SCHEME_MODERN);
    assert_true(profile.preferences.damping);
}

TEST(a_newer_file_is_refused_and_kept)
{
    const char *folder = scratch_folder(), *text = "[profile]\nversion = 99\n";
    const char *path = scratch_write(folder, "settings.ini", text);
    Profile profile;
    Error error;
    assert_false(profile_open(&profile, folder, &error));
    assert_non_null(strstr(error.text, "version"));
    assert_string_equal(scratch_read(path), text);
}

static Profile opened(const char *folder)
{
    Profile profile;
    Error error;
    if (!profile_open(&profile, folder, &error))
        fail_msg("%s", error.text);
    return profile;
}

TEST(bad_lines_lose_nothing_else_and_the_file_is_kept)
{
    const char *folder = scratch_folder();
    const char *text = scratch_text("[sound]\nmaster = loud\nnonsense\n%0300d\nmusic = 5\n"
                                    "[keys]\nfire = Banana\necm = left ctrl + z | Joy2 Button 7\n",
                                    0);
    scratch_write(folder, "settings.ini", text);
    Profile profile = opened(folder);
    assert_contains(profile.settings_error.text, "line 2: sound.master");
    assert_int_equal(profile.preferences.volumes.music, 5);
    KeyLog keys = {0};
    preferences_apply_to_keys(&profile.preferences, BINDING_SET_MAIN, &keys);
    assert_int_equal(keys.bindings.of[ACTION_FIRE][0].control, SDL_SCANCODE_A);
    assert_int_equal(keys.bindings.of[ACTION_ECM][0].modifier, SDL_SCANCODE_LCTRL);

    assert_true(profile_save(&profile, &(Error){0}));
    assert_string_equal(scratch_read(profile.backup_path.text), text);
    profile = opened(folder);
    assert_string_equal(profile.settings_error.text, "");
    assert_int_equal(profile.preferences.volumes.music, 5);
}

TEST(text_that_a_comment_cuts_is_reported_and_any_name_survives_saving)
{
    const char *folder = scratch_folder(), *text = "[profile]\nname = Ada ;)\n";
    const char *target = scratch_write(scratch_folder(), "dotfile.ini", text);
    scratch_link(scratch_text("%s/settings.ini", folder), target);
    Profile profile = opened(folder);
    assert_contains(profile.settings_error.text, "name = \"Ada ;)\"");

    snprintf(profile.preferences.name, sizeof profile.preferences.name, "\"Ace\" ;)");
    assert_true(profile_save(&profile, &(Error){0}));
    assert_string_equal(scratch_read(profile.backup_path.text), text);
    assert_contains(scratch_read(target), "Ace");
    profile = opened(folder);
    assert_string_equal(profile.settings_error.text, "");
    assert_string_equal(profile.preferences.name, "\"Ace\" ;)");
}

TEST(an_edit_made_while_the_game_runs_outlasts_its_next_save)
{
    const char *folder = scratch_folder();
    Profile profile = opened(folder);
    assert_true(profile_save(&profile, &(Error){0}));
    scratch_write(folder, "settings.ini", "[profile]\nversion = 1\n[sound]\nmusic = 5\n");
    profile.preferences.volumes.master = 10;
    assert_true(profile_save(&profile, &(Error){0}));
    Volumes volumes = opened(folder).preferences.volumes;
    assert_true(volumes.music == 5 && volumes.master == 10);
}

TEST(an_identity_moves_and_no_key_is_ever_lost)
{
    Profile home = opened(scratch_folder()), away = opened(scratch_folder());
    PublicKey first = away.identity.public_key;
    const char *folder = scratch_folder(), *file = scratch_text("%s/me.txt", folder);
    Error error;
    Path kept, kept_next;
    assert_false(profile_import_key(&away, file, &kept, &error));
    assert_true(profile_export_key(&home, file, &error));
    assert_false(profile_export_key(&away, file, &error));
    assert_false(profile_import_key(&away, scratch_write(folder, "junk", "hello"), &kept, &error));

    assert_true(profile_import_key(&away, file, &kept, &error));
    away = opened(away.folder.text);
    assert_true(public_key_equal(&away.identity.public_key, &home.identity.public_key));
    assert_true(profile_import_key(&away, kept.text, &kept_next, &error));
    assert_true(public_key_equal(&away.identity.public_key, &first));
    assert_string_equal(scratch_read(kept_next.text), scratch_read(file));
}

/* The client wrote this file, after a walk through its settings screens. */
TEST(settings_of_the_first_format_open_whole)
{
    const char *folder = scratch_folder();
    scratch_write(folder, "settings.ini",
                  scratch_read(SOURCE_DIR "/tests/fixtures/settings-1.ini"));
    Profile profile = opened(folder);
    const Preferences *read = &profile.preferences;
    assert_string_equal(profile.settings_error.text, "");
    assert_true(read->welcomed);
    assert_string_equal(read->name, "Zoë");
    assert_true(read->scheme == SCHEME_BBC && read->mouse_percent == 125);
    assert_string_equal(read->keys[BINDING_SET_MAIN][ACTION_ROLL_LEFT], "E");
    assert_string_equal(read->keys[BINDING_SET_MAIN][ACTION_ROLL_RIGHT], ".|Right|Left Ctrl+;");
    assert_string_equal(read->keys[BINDING_SET_MAIN][ACTION_CLIMB], BINDINGS_NONE);
    assert_string_equal(read->keys[BINDING_SET_MAIN][ACTION_ECM], "Pad B|Joy1 Button 4");
    assert_string_equal(read->roles[AXIS_ROLE_PAD_ROLL].axis, "Pad RS Right");
    assert_int_equal(read->roles[AXIS_ROLE_PAD_ROLL].dead_zone_percent, 20);
    assert_true(read->frame_cap == 60 && read->style.text == TEXT_LARGE);
    assert_true(read->style.face == FACE_HEAVY && read->style.theme == THEME_WHITE);
    assert_int_equal(read->volumes.master, 75);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_and_key_last),
        cmocka_unit_test(a_file_edited_by_hand_is_read),
        cmocka_unit_test(a_newer_file_is_refused_and_kept),
        cmocka_unit_test(bad_lines_lose_nothing_else_and_the_file_is_kept),
        cmocka_unit_test(text_that_a_comment_cuts_is_reported_and_any_name_survives_saving),
        cmocka_unit_test(an_edit_made_while_the_game_runs_outlasts_its_next_save),
        cmocka_unit_test(an_identity_moves_and_no_key_is_ever_lost),
        cmocka_unit_test(settings_of_the_first_format_open_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
