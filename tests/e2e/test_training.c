/* The combat demo, the tutorial and the hints, through the real client and its own server. */
#include <string.h>

#include "common/platform/files.h"
#include "tests/support/scripted.h"

static bool has_folder(const Scripted *client, const char *name)
{
    return path_exists(scratch_text("%s/%s", client->profile, name));
}

TEST(the_demo_is_flown_skipped_and_leads_to_a_career)
{
    Scripted client = scripted_start(ARGS("--name", "Ada"));
    scripted_choose(&client, "Combat demo");
    scripted_until(&client, "screen", "scroll");
    scripted_step(&client, "press Return");
    scripted_until(&client, "screen", "flight");
    scripted_until(&client, "demo.ships_left", "3");
    scripted_until_at_least(&client, "demo.seconds", 1);
    assert_true(has_folder(&client, "training"));

    scripted_step(&client, "press J");
    assert_int_equal(json_number(scripted_until(&client, "screen", "offer"), "demo.best_seconds"),
                     0);
    scripted_choose(&client, "Start a career");
    scripted_until(&client, "link", "idle");
    scripted_until(&client, "screen", "solo");
    scripted_quit(&client);
    assert_false(has_folder(&client, "training"));
}

TEST(an_idle_title_flies_the_demo_until_a_key_is_pressed)
{
    Scripted client = scripted_start(ARGS("--name", "Ada"));
    scripted_step(&client, "idle 30");
    scripted_until(&client, "demo.unattended", "true");
    scripted_step(&client, "until screen flight 60");
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (json_number(scripted_state(&client), "ship.pitch") == 0) {
        assert_true(program_clock_seconds() < deadline_s);
        scripted_step(&client, "wait 0.1");
    }
    scripted_step(&client, "press 5");
    assert_string_equal(json_text(scripted_until(&client, "screen", "title"), "link"), "idle");
    scripted_quit(&client);
}

static void press_at(Scripted *client, const char *words, const char *key)
{
    scripted_until(client, "tutorial.instruction", words);
    scripted_step(client, "press %s", key);
}

TEST(lessons_follow_the_player_and_can_be_skipped)
{
    Scripted client = scripted_start(ARGS("--name", "Ada"));
    scripted_choose(&client, "Tutorial");
    scripted_choose(&client, "Trade");
    scripted_until(&client, "tutorial.step", "1");
    scripted_step(&client, "press 6");
    scripted_step(&client, "press F");
    scripted_until(&client, "screen", "find");
    scripted_step(&client, "type Leesti");
    scripted_step(&client, "press Return");
    press_at(&client, "Now open the Buy page: [2]", "2");
    scripted_step(&client, "press Space");
    press_at(&client, "Your Food is aboard. Launch: [1]", "1");
    scripted_until(&client, "tutorial.instruction", "Start the hyperspace drive: [H]");

    scripted_step(&client, "press Escape");
    scripted_choose(&client, "Skip this lesson");
    scripted_until(&client, "commander.system", "Leesti");
    assert_true(json_number(scripted_until(&client, "screen", "flight"), "commander.cargo.Food") >
                0);
    scripted_step(&client, "press Escape");
    scripted_choose(&client, "Skip this lesson");
    scripted_until(&client, "screen", "graduation");
    scripted_quit(&client);
}

static bool hinted_on_launch(const char *profile, const TestServer *server)
{
    Scripted client = scripted_start_in(profile, ARGS(server->address, "--name", "Ada"));
    scripted_until(&client, "commander.system", "Lave");
    scripted_step(&client, "press 1");
    scripted_until(&client, "screen", "flight");
    scripted_step(&client, "wait 0.2");
    bool hinted = strstr(json_text(scripted_state(&client), "hint"), "Local chart [6]") != NULL;
    scripted_quit(&client);
    return hinted;
}

TEST(a_profile_remembers_its_hints)
{
    const char *profile = scratch_folder();
    for (int visit = 0; visit < 2; visit++) {
        TestServer server = test_server_start(ARGS("--set", "rules.encounters=false"));
        assert_int_equal(hinted_on_launch(profile, &server), visit == 0);
        test_server_stop(&server);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_demo_is_flown_skipped_and_leads_to_a_career),
        program_test(an_idle_title_flies_the_demo_until_a_key_is_pressed),
        program_test(lessons_follow_the_player_and_can_be_skipped),
        program_test(a_profile_remembers_its_hints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
