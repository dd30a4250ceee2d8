/* The settings screens and the list of keys, in the real client. */
#include <string.h>

#include "tests/support/scripted.h"

static void open_topic(Scripted *client, const char *topic)
{
    scripted_choose(client, "Settings");
    scripted_choose(client, topic);
}

static const char *saved(const Scripted *client)
{
    return scratch_read(scratch_text("%s/settings.ini", client->profile));
}

TEST(a_change_is_saved_at_once)
{
    Scripted client = scripted_start(NULL);
    open_topic(&client, "Picture");
    scripted_choose(&client, "Font");
    scripted_focus(&client, "Max lines");
    scripted_step(&client, "press Left");
    scripted_state(&client);
    assert_contains(saved(&client), "\nfont = Heavy\n");
    assert_contains(saved(&client), "\nmax_lines = 1440\n");
    scripted_quit(&client);
}

TEST(a_game_that_was_joined_is_among_the_recent_ones)
{
    TestServer server = test_server_start(NULL);
    Scripted client = scripted_start_docked(&server, "Ada");
    assert_contains(strstr(saved(&client), "\nrecent = "), server.address);
    scripted_quit(&client);
    test_server_stop(&server);
}

TEST(a_name_from_the_command_line_is_saved_only_once_it_is_edited)
{
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", "[profile]\nname = Ada\n");
    Scripted client = scripted_start_in(profile, ARGS("--name", "Guest"));
    open_topic(&client, "Name and identity");
    scripted_press_for(&client, "Escape", "settings");
    assert_contains(saved(&client), "\nname = \"Ada\"\n");

    scripted_press_for(&client, "Return", "identity");
    scripted_step(&client, "type s");
    scripted_press_for(&client, "Escape", "settings");
    assert_contains(saved(&client), "\nname = \"Guests\"\n");
    scripted_quit(&client);
}

TEST(a_mistake_in_the_file_is_told_before_the_first_questions)
{
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", "[sound]\nmaster = loud\n");
    Scripted client = scripted_start_in(profile, ARGS("--first-run"));
    scripted_until(&client, "screen", "mistake");
    scripted_step(&client, "press Return");
    scripted_until(&client, "screen", "welcome");
    scripted_quit(&client);
    assert_contains(program_errors(client.program), "line 2: sound.master");
}

static const cJSON *keys_in_flight(Scripted *client)
{
    scripted_until(client, "screen", "flight");
    scripted_step(client, "press F1");
    return json_find(scripted_until(client, "screen", "help"), "keys");
}

TEST(help_lists_only_the_keys_of_the_mode)
{
    TestServer match = test_server_start(ARGS("--set", "server.mode=deathmatch"));
    Scripted client = scripted_start(ARGS(match.address));
    const cJSON *keys = keys_in_flight(&client);
    assert_string_equal(json_text(keys, "fire"), "A");
    assert_string_equal(json_text(keys, "screenshot"), "F12");
    assert_null(json_find(keys, "docking_on"));
    assert_null(json_find(keys, "hyperspace"));
    scripted_quit(&client);
    test_server_stop(&match);

    TestServer universe = test_server_start(NULL);
    client = scripted_start(ARGS(universe.address));
    scripted_until(&client, "screen", "status");
    scripted_step(&client, "press 1");
    keys = keys_in_flight(&client);
    assert_string_equal(json_text(keys, "docking_on"), "C");
    assert_string_equal(json_text(keys, "hyperspace"), "H");
    assert_null(json_find(keys, "buy"));
    scripted_quit(&client);
    test_server_stop(&universe);
}

TEST(a_split_screen_key_is_taken_from_the_other_player_and_works_at_once)
{
    Scripted client = scripted_start(ARGS("--split"));
    scripted_until(&client, "second.match.phase", "lobby");
    scripted_press_for(&client, "Escape", "menu");
    open_topic(&client, "Keys and buttons");
    scripted_until(&client, "rebind.keys", "A");
    scripted_press(&client, ARGS("Return", "Left"));
    scripted_until(&client, "rebind.stage", "conflict");
    scripted_agree(&client);
    scripted_until(&client, "rebind.keys", "Left");
    scripted_press(&client, ARGS("Escape", "Escape", "Escape", "F1"));
    const cJSON *keys = json_find(scripted_until(&client, "screen", "help"), "keys");
    assert_contains(json_text(keys, "roll_left"), "←");
    assert_contains(json_text(keys, "fire"), "Space");

    scripted_press(&client, ARGS("Escape", "Space", "/"));
    scripted_until(&client, "match.phase", "play");
    scripted_step(&client, "down Left");
    assert_near(json_number(scripted_until(&client, "ship.roll", "-1"), "second.ship.roll"), 0, 0);
    scripted_quit(&client);
    assert_contains(strstr(saved(&client), "[keys_player_1]"), "\nroll_left = \"Left\"\n");
    assert_contains(strstr(saved(&client), "[keys_player_2]"), "\nroll_left = \"none\"\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_change_is_saved_at_once),
        program_test(a_game_that_was_joined_is_among_the_recent_ones),
        program_test(a_name_from_the_command_line_is_saved_only_once_it_is_edited),
        program_test(a_mistake_in_the_file_is_told_before_the_first_questions),
        program_test(help_lists_only_the_keys_of_the_mode),
        program_test(a_split_screen_key_is_taken_from_the_other_player_and_works_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
