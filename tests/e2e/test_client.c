/* The client's menus, as a player meets them. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "tests/support/ctl.h"
#include "tests/support/free_port.h"
#include "tests/support/scripted.h"

TEST(quick_match_flies_and_leaves)
{
    Scripted client = scripted_start(NULL);
    scripted_choose(&client, "Quick match");
    scripted_until(&client, "screen", "flight");
    scripted_step(&client, "down Space");
    scripted_until(&client, "ship.speed", "40");
    scripted_press(&client, ARGS("2"));
    scripted_until(&client, "ship.view", "rear");
    scripted_press(&client, ARGS("F1"));
    scripted_until(&client, "screen", "help");
    scripted_press(&client, ARGS("Escape", "Escape"));
    scripted_choose(&client, "Leave this game");
    assert_false(json_bool(scripted_until(&client, "screen", "title"), "connected"));
    scripted_quit(&client);
}

static int local_server_pid(const Scripted *client)
{
    int pid = program_pid(client->program);
    const char *children = scratch_text("/proc/%d/task/%d/children", pid, pid);
    int child = (int)strtol(program_run("cat", ARGS(children)).output, NULL, 10);
    assert_true(child > 1);
    return child;
}

TEST(menus_work_while_a_slow_server_stops_and_the_next_game_waits_for_it)
{
    Scripted client = scripted_start(NULL);
    scripted_choose(&client, "Quick match");
    scripted_until(&client, "screen", "flight");
    scripted_press_for(&client, "Escape", "menu");
    scripted_focus(&client, "Leave this game");
    int server = local_server_pid(&client);

    assert_int_equal(kill(server, SIGSTOP), 0);
    scripted_press_for(&client, "Return", "title");
    scripted_press_for(&client, "Return", "connecting");
    scripted_step(&client, "wait 0.5");
    const cJSON *waiting = scripted_state(&client);
    assert_int_equal(kill(server, SIGCONT), 0);
    assert_string_equal(json_text(waiting, "screen"), "connecting");

    scripted_until(&client, "screen", "flight");
    server = local_server_pid(&client);
    scripted_quit(&client);
    assert_int_equal(kill(server, 0), -1);
}

TEST(a_missing_password_can_be_typed_in)
{
    const char *data = scratch_folder();
    scratch_write(data, "witchspace.ini", "[server]\npassword = sésame\n");
    TestServer server = test_server_start_in(data, ARGS("--set", "server.mode=deathmatch"));
    Scripted client = scripted_start(ARGS(server.address, "--name", "Ann"));
    scripted_until(&client, "refusal.reason", "password");
    scripted_choose(&client, "Change address, name or password");
    scripted_focus(&client, "Password");
    scripted_step(&client, "type sésame");
    scripted_press(&client, ARGS("Return"));
    scripted_until(&client, "screen", "flight");
    scripted_until(&client, "commander.name", "Ann");
    scripted_quit(&client);
}

TEST(a_lost_server_is_redialled_and_a_new_key_needs_consent)
{
    const char *port = scratch_text("%d", free_port());
    TestServer server = test_server_start(ARGS("--set", "server.mode=deathmatch", "--port", port));
    Scripted client = scripted_start(ARGS(server.address));
    scripted_until(&client, "screen", "flight");
    program_signal(server.program, SIGKILL);
    program_wait(server.program);
    scripted_until(&client, "link", "reconnecting");

    test_server_start(ARGS("--set", "server.mode=deathmatch", "--port", port));
    scripted_until(&client, "refusal.reason", "server_key_changed");
    scripted_agree(&client);
    scripted_until(&client, "screen", "flight");
    scripted_quit(&client);
}

TEST(in_any_mode_the_client_rejoins_a_server_that_was_shut_down_and_restarted)
{
    const char *const modes[] = {"server.mode=universe", "server.mode=deathmatch"};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        const char *port = scratch_text("%d", free_port());
        TestServer server = test_server_start(ARGS("--set", modes[i], "--port", port));
        Scripted client = scripted_start(ARGS(server.address, "--name", "Jameson"));
        scripted_until(&client, "link", "joined");
        for (int by_signal = 0; by_signal <= 1; by_signal++) {
            if (by_signal)
                program_signal(server.program, SIGTERM);
            else
                ctl(&server, ARGS("shutdown", "1"));
            assert_int_equal(program_wait(server.program), 0);
            scripted_until(&client, "link", "reconnecting");
            server = test_server_start_in(server.data, ARGS("--set", modes[i], "--port", port));
            scripted_until(&client, "link", "joined");
        }
        scripted_quit(&client);
        test_server_stop(&server);
    }
}

TEST(a_failed_step_names_its_line)
{
    Scripted client = scripted_start(NULL);
    scripted_step(&client, "# nobody has asked to fly");
    scripted_step(&client, "until screen flight 0");
    assert_int_equal(program_wait(client.program), 1);
    assert_non_null(strstr(program_errors(client.program), "line 2: screen did not become flight"));
}

TEST(a_wrong_call_gets_one_line)
{
    const char *const *calls[] = {ARGS("--size", "big"), ARGS("--spectate"), ARGS("--name", " "),
                                  ARGS("--warp")};
    for (int i = 0; i < COUNT_OF(calls); i++) {
        Outcome outcome = program_run("witchspace", calls[i]);
        assert_int_equal(outcome.status, 2);
        assert_int_equal(strcspn(outcome.errors, "\n") + 1, strlen(outcome.errors));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(quick_match_flies_and_leaves),
        program_test(menus_work_while_a_slow_server_stops_and_the_next_game_waits_for_it),
        program_test(a_missing_password_can_be_typed_in),
        program_test(a_lost_server_is_redialled_and_a_new_key_needs_consent),
        program_test(in_any_mode_the_client_rejoins_a_server_that_was_shut_down_and_restarted),
        program_test(a_failed_step_names_its_line),
        program_test(a_wrong_call_gets_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
