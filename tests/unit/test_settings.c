#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/rng.h"
#include "common/base/util.h"
#include "server/host/settings_source.h"
#include "tests/support/scratch.h"

static bool load(Settings *settings, const char *text, Error *error)
{
    SettingsSource source = {.path = scratch_write(scratch_folder(), "test.ini", text)};
    return settings_load(settings, &source, NULL, error);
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
    assert_contains(complaint("[server]\nbind = lave\n"), "not an IP address");
    assert_contains(complaint("[server]\nname = caf\xE9\n"), "UTF-8");
    assert_contains(complaint("[server]\nport\nprot = 1\n"), "line 2: expected");
}

TEST(overlong_text_is_refused_rather_than_cut)
{
    assert_contains(complaint(scratch_text("[server]\nname = %064d\n", 0)), "longer than 63");
    assert_contains(complaint(scratch_text("[server]\nname = %030000d\n", 0)),
                    "line 2: the line is");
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
    assert_true(settings_load(&settings, &source, NULL, &(Error){0}));
    assert_int_equal(settings.match.fill, 7);
    assert_int_equal(settings.match.missiles, 1);
    assert_int_equal(settings.server.port, 2);
}

static const char *warnings_of(const char *text)
{
    SettingsSource source = {.path = scratch_write(scratch_folder(), "test.ini", text)};
    TextBuffer warnings = {0};
    assert_true(settings_load(&(Settings){0}, &source, &warnings, &(Error){0}));
    const char *copy = scratch_text("%s", text_buffer_text(&warnings));
    text_buffer_free(&warnings);
    return copy;
}

TEST(a_line_that_would_leave_the_server_open_is_refused)
{
    static const char *const lines[] = {
        "password = ;Lave1984",        "password =\t;Lave1984", "password = Lave ;1984",
        "password : Lave1984 ; mine",  "password = Lave1984 ;", "password = \"Lave\" ;1984\"",
        "password = \"Lave\"19 ;1984",
    };
    for (int i = 0; i < COUNT_OF(lines); i++) {
        const char *refusal = complaint(scratch_text("[server]\n%s\n", lines[i]));
        assert_contains(refusal, "line 2: server.password: a space and a ';' start a comment");
        assert_null(strstr(refusal, "1984"));
    }
    assert_contains(complaint("[server]\nallow = ;192.0.2.1\n"), "leaves this line empty");
    assert_contains(complaint("[server] password = Lave1984\n"), "on its own line");
    assert_contains(complaint("[server]\npassword = a\npassword =\n"), "line 3: server.password");
}

TEST(quotes_keep_a_password_whole)
{
    static const char *const cases[][2] = {
        {"\";Lave1984\"", ";Lave1984"},       {"La;ve", "La;ve"},
        {"\"a ;b\" ; was \"c\"", "a ;b"},     {"\"a\"b ;c\"", "a\"b ;c"},
        {"\"\"\"a\" ;b\"\"\"", "a\" ;b"},     {"\"\" ; none", ""},
        {"\"Ace\" Rimmer", "\"Ace\" Rimmer"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Settings settings = loaded(scratch_text("[server]\npassword = %s\n", cases[i][0]));
        assert_string_equal(settings.server.password, cases[i][1]);
    }
}

TEST(text_that_looks_cut_is_shown_in_its_quoted_form)
{
    const char *warning = warnings_of("[server]\ngreeting = Be nice ;) no camping\n");
    assert_contains(warning, "line 2: server.greeting is cut short");
    assert_contains(warning, "greeting = \"Be nice ;) no camping\"");
    assert_contains(warnings_of("[server]\nallow = 192.0.2.1 ; 192.0.2.2\n"), "spaces or commas");
    assert_string_equal(warnings_of("[server] ; a = b\nname = \"Lave\" ; mine\nport = 1 ; low\n"
                                    "bind = 127.0.0.1 ; local\nallow = 192.0.2.1 ; Ada\n"),
                        "");
}

static void assert_reads_back(const Settings *settings, const char *path)
{
    TextBuffer text = {0}, warnings = {0};
    settings_write_ini(settings, &text);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text_buffer_text(&text), file);
    fclose(file);
    text_buffer_free(&text);
    Settings again;
    Error error;
    if (!settings_load(&again, &(SettingsSource){.path = path}, &warnings, &error))
        fail_msg("%s, for <%s>", error.text, settings->server.password);
    assert_string_equal(text_buffer_text(&warnings), "");
    assert_string_equal(again.server.password, settings->server.password);
    for (int i = 0; i < settings_table.count; i++)
        if (option_differs(&settings_table.rows[i], settings, &again))
            fail_msg("%s changed", settings_table.rows[i].name);
}

TEST(written_settings_read_back_the_same)
{
    Settings settings =
        loaded("[server]\nname = \" padded \"\n[match]\nlaser = mining\necm = on\n");
    for (int i = 0; i < 10; i++) {
        const char *key = scratch_text("%064d", i);
        assert_true(options_set(&settings_table, &settings, "server.allow", key, &(Error){0}));
    }
    const char *long_name = scratch_text("a%060d.a%060d", 0, 0);
    assert_true(
        options_set(&settings_table, &settings, "network.directory", long_name, &(Error){0}));
    assert_reads_back(&settings, scratch_write(scratch_folder(), "written.ini", ""));
}

TEST(awkward_text_reads_back_the_same)
{
    static const char *const pieces[] = {"\"", "\"",  "\"\"\"", " ", " ;",
                                         ";",  " # ", "a",      "=", "\u00A0"};
    const char *path = scratch_write(scratch_folder(), "written.ini", "");
    Settings settings = settings_default();
    Rng rng = {1984};
    for (int round = 0; round < 500; round++) {
        TextBuffer text = {0};
        for (int count = 1 + round % 7; count > 0; count--)
            text_buffer_puts(&text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        snprintf(settings.server.password, sizeof settings.server.password, "%s", text.bytes);
        snprintf(settings.server.greeting, sizeof settings.server.greeting, "%s", text.bytes);
        text_buffer_free(&text);
        assert_reads_back(&settings, path);
    }
}

static void assert_reload_is_refused(Settings *settings, const SettingsSource *source)
{
    TextBuffer report = {0};
    Error error;
    assert_false(settings_reload(settings, source, &report, &error));
    assert_contains(error.text, source->path);
    assert_string_equal(settings->server.password, "secret");
    assert_string_equal(settings->server.allow, "192.0.2.1");
}

TEST(a_reload_without_a_readable_file_changes_nothing)
{
    const char *folder = scratch_folder(), *path = scratch_text("%s/late.ini", folder);
    SettingsSource source = {.path = path, .path_may_be_missing = true};
    Settings settings;
    TextBuffer report = {0};
    assert_true(settings_load(&settings, &source, NULL, &(Error){0}));
    assert_true(settings_reload(&settings, &source, &report, &(Error){0}));
    scratch_write(folder, "late.ini", "[server]\npassword = secret\nallow = 192.0.2.1\n");
    assert_true(settings_reload(&settings, &source, &report, &(Error){0}));
    assert_string_equal(report.bytes, "server.password changed\nserver.allow changed\n");
    text_buffer_free(&report);

    assert_int_equal(truncate(path, 0) + truncate(path, 40), 0); /* zeros, as a crash can leave */
    assert_reload_is_refused(&settings, &source);
    assert_int_equal(remove(path), 0);
    assert_reload_is_refused(&settings, &source);
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_reload_is_refused(&settings, &source);
    assert_int_equal(remove(path) + mkdir(path, 0700), 0);
    assert_reload_is_refused(&settings, &source);
}

TEST(a_link_to_a_missing_file_is_not_taken_for_no_file)
{
    SettingsSource source = {scratch_text("%s/link.ini", scratch_folder()),
                             .path_may_be_missing = true};
    assert_int_equal(symlink("unmounted/witchspace.ini", source.path), 0);
    assert_false(settings_load(&(Settings){0}, &source, NULL, &(Error){0}));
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
        cmocka_unit_test(a_line_that_would_leave_the_server_open_is_refused),
        cmocka_unit_test(quotes_keep_a_password_whole),
        cmocka_unit_test(text_that_looks_cut_is_shown_in_its_quoted_form),
        cmocka_unit_test(awkward_text_reads_back_the_same),
        cmocka_unit_test(a_reload_without_a_readable_file_changes_nothing),
        cmocka_unit_test(a_link_to_a_missing_file_is_not_taken_for_no_file),
        cmocka_unit_test(written_settings_read_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
