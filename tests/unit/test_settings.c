#include "tests/support/check.h"

#include "server/host/settings.h"
#include "tests/support/scratch.h"

static bool load(Settings *settings, const char *text, Error *error)
{
    SettingsSource source = {.path = scratch_write(scratch_folder(), "test.ini", text)};
    return settings_load(settings, &source, error);
}

static Settings loaded(const char *text)
{
    Settings settings;
    Error error;
    if (!load(&settings, text, &error))
        fail_msg("%s", error.text);
    return settings;
}

static const char *complaint(const char *text)
{
    Error error;
    assert_false(load(&(Settings){0}, text, &error));
    return scratch_text("%s", error.text);
}

TEST(the_defaults_make_an_open_universe_without_metrics)
{
    Settings settings = settings_default();
    assert_int_equal(settings.server.port, 19840);
    assert_int_equal(settings.server.max_pilots, 64);
    assert_string_equal(settings.server.password, "");
    assert_int_equal(settings.match.laser, LASER_MILITARY);
    assert_true(settings.watch.match_delay_seconds > 0);
    assert_true(settings.watch.universe_delay_seconds > 0);
    assert_false(settings.network.upnp || settings.network.directory[0]);
    assert_int_equal(settings.metrics.port, 0);
    assert_string_equal(settings.metrics.bind, "127.0.0.1");
}

TEST(a_file_saved_by_notepad_is_read)
{
    Settings settings = loaded("\xEF\xBB\xBF[ Server ]\r\n\r\n  Name = \"Café Lave\"  \r\n"
                               "\tMAX_PILOTS=12 ; a dozen\r\n# note\r\n[MATCH]\r\n"
                               "laser = Beam\r\n  ecm = Yes");
    assert_string_equal(settings.server.name, "Café Lave");
    assert_int_equal(settings.server.max_pilots, 12);
    assert_int_equal(settings.match.laser, LASER_BEAM);
    assert_true(settings.match.ecm);
}

TEST(no_break_spaces_are_spaces)
{
    Settings settings =
        loaded("[server]\n\u00A0name\u00A0=\u00A0Lave\u00A0\npassword =\u00A0\" a ; b\"\n"
               "port =\u00A07\nallow = 10.0.0.1\u00A010.0.0.2\n");
    assert_string_equal(settings.server.name, "Lave");
    assert_string_equal(settings.server.password, " a ; b");
    assert_int_equal(settings.server.port, 7);
    assert_string_equal(settings.server.allow, "10.0.0.1 10.0.0.2");
}

TEST(a_mistake_names_its_line_and_the_nearest_valid_choice)
{
    assert_contains(
        complaint("[server]\n\nmax_pilot = 3\n"),
        "line 3: there is no setting 'server.max_pilot'; did you mean server.max_pilots?");
    assert_contains(complaint("[server]\nfill = 3\n"), "did you mean match.fill?");
    assert_contains(complaint("[match]\nlaser = militry\n"), "did you mean military?");
    assert_contains(complaint("[server]\nmax_pilots = 99999999999999999999\n"), "nearest is 2000");
    assert_contains(complaint("[server]\nport = 80x\n"), "not a whole number");
    assert_contains(complaint("[match]\necm = maybe\n"), "neither true nor false");
    assert_contains(complaint("[server]\nbind = lave\n"), "not an IPv4 address");
    assert_contains(complaint("[server]\nname = caf\xE9\n"), "UTF-8");
    assert_contains(complaint("[server]\nport\nprot = 1\n"), "line 2: expected");
}

TEST(overlong_text_is_refused_rather_than_cut)
{
    assert_contains(complaint(scratch_text("[server]\nname = %064d\n", 0)), "longer than 63");
    assert_contains(complaint(scratch_text("[server]\nname = %0900d\n", 0)), "line 2: the line is");
}

TEST(what_could_be_misread_is_refused)
{
    assert_contains(complaint("[server]\npassword = \"a ;b\n"), "no closing quote");
    assert_contains(complaint("[server]\npassword = a # mine\n"), "start a comment");
    Settings quoted = loaded("[server]\nname = \"Bay # 2\"\n");
    assert_string_equal(quoted.server.name, "Bay # 2");
    assert_contains(complaint("[server]\rpassword = a\r"), "CR alone");
}

TEST(the_allow_list_grows_with_each_line)
{
    Settings settings = loaded("[server]\nallow = 192.0.2.1, 192.0.2.2\nallow = 192.0.2.3\n");
    assert_string_equal(settings.server.allow, "192.0.2.1 192.0.2.2 192.0.2.3");
    assert_contains(complaint("[server]\nallow = 192.0.2.1 jameson\n"), "'jameson' is neither");
}

TEST(the_command_line_outranks_the_file)
{
    SettingOverride overrides[] = {{NULL, "Match.Fill = 7"}, {"server.port", "2"}};
    SettingsSource source = {
        .path = scratch_write(scratch_folder(), "test.ini", "[match]\nfill=1\nmissiles=1\n"),
        .overrides = overrides,
        .override_count = 2};
    Settings settings;
    assert_true(settings_load(&settings, &source, &(Error){0}));
    assert_int_equal(settings.match.fill, 7);
    assert_int_equal(settings.match.missiles, 1);
    assert_int_equal(settings.server.port, 2);
}

TEST(written_settings_read_back_the_same)
{
    Settings settings =
        loaded("[server]\nname = \" padded \"\n[match]\nlaser = mining\necm = on\n");
    for (int i = 0; i < 10; i++) {
        const char *key = scratch_text("%064d", i);
        assert_true(options_set(&settings_table, &settings, "server.allow", key, &(Error){0}));
    }
    const char *path = scratch_write(scratch_folder(), "written.ini", "");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    settings_write_ini(&settings, file);
    fclose(file);
    Settings again = loaded(scratch_read(path));
    for (int i = 0; i < settings_table.count; i++)
        if (option_differs(&settings_table.rows[i], &settings, &again))
            fail_msg("%s changed", settings_table.rows[i].name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_make_an_open_universe_without_metrics),
        cmocka_unit_test(a_file_saved_by_notepad_is_read),
        cmocka_unit_test(no_break_spaces_are_spaces),
        cmocka_unit_test(a_mistake_names_its_line_and_the_nearest_valid_choice),
        cmocka_unit_test(overlong_text_is_refused_rather_than_cut),
        cmocka_unit_test(what_could_be_misread_is_refused),
        cmocka_unit_test(the_allow_list_grows_with_each_line),
        cmocka_unit_test(the_command_line_outranks_the_file),
        cmocka_unit_test(written_settings_read_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
