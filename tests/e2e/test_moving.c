/* Folders that are carried to another machine. One side's programs are this build's. The other's
 * are in WITCHSPACE_OTHER_PROGRAMS, which tests/windows.sh points at the Windows download. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/recording_checks.h"
#include "tests/support/scripted.h"

#define NAME "Жанна"

/* Runs a test from there to here and, if there is another build, from here to there. */
static void both_ways(void (*test)(const char *from, const char *to))
{
    const char *other = getenv("WITCHSPACE_OTHER_PROGRAMS");
    test(other ? other : PROGRAM_DIR, PROGRAM_DIR);
    if (other)
        test(PROGRAM_DIR, other);
}

static void use_programs(const char *folder)
{
    setenv("WITCHSPACE_TEST_PROGRAMS", folder, true);
}

static const char *unmade_folder(void)
{
    return scratch_text("%s/Звёзды 星", scratch_folder());
}

static const char *carry(const char *folder)
{
    const char *copy = unmade_folder();
    assert_int_equal(program_run("cp", ARGS("-r", folder, copy)).status, 0);
    return copy;
}

static const cJSON *play_solo(Scripted *client)
{
    scripted_choose(client, "Solo career");
    scripted_choose(client, "Play");
    return scripted_until(client, "screen", "status");
}

static void move_profile(const char *from, const char *to)
{
    use_programs(from);
    Scripted client = scripted_start_in(unmade_folder(), ARGS("--name", NAME));
    play_solo(&client);
    scripted_press(&client, ARGS("2", "Return"));
    scripted_until(&client, "screen", "amount");
    scripted_step(&client, "type 1");
    scripted_press(&client, ARGS("Return"));
    double cash =
        json_number(scripted_until(&client, "commander.cargo.Food", "1"), "commander.cash");
    scripted_quit(&client);

    use_programs(to);
    client = scripted_start_in(carry(client.profile), ARGS("--name", NAME));
    const cJSON *state = play_solo(&client);
    assert_string_equal(json_text(state, "commander.name"), NAME);
    assert_int_equal(json_number(state, "commander.cargo.Food"), 1);
    assert_near(json_number(state, "commander.cash"), cash, 0.01);
    scripted_quit(&client);
}

TEST(a_profile_and_its_solo_career_move_whole)
{
    both_ways(move_profile);
}

static double replay_length(const char *data)
{
    Scripted client = scripted_start(ARGS("--replay", newest_recording(data)));
    scripted_until(&client, "watching", NAME);
    scripted_step(&client, "press End");
    double length = json_number(scripted_until(&client, "replay.paused", "true"), "replay.length");
    scripted_quit(&client);
    return length;
}

static const char *server_key(const TestServer *server)
{
    const char *line = strstr(program_output(server->program), "server key ");
    assert_non_null(line);
    return scratch_text("%.*s", (int)strcspn(line, "\n"), line);
}

static void move_data_folder(const char *from, const char *to)
{
    use_programs(from);
    TestServer server = test_server_start_in(unmade_folder(), ARGS(RECORDED_MATCH));
    const char *key = server_key(&server);
    Scripted client = scripted_start(ARGS(server.address, "--name", NAME));
    scripted_until(&client, "screen", "flight");
    program_await(server.program, "recording to");
    scripted_step(&client, "wait 1.5");
    scripted_state(&client);
    assert_int_equal(test_server_ctl(&server, ARGS("ban", NAME, "σπαμ")).status, 0);
    scripted_quit(&client);
    test_server_stop(&server);
    double length = replay_length(server.data);
    assert_true(length > 0);

    use_programs(to);
    const char *data = carry(server.data);
    assert_near(replay_length(data), length, 0);
    server = test_server_start_in(data, ARGS(RECORDED_MATCH));
    assert_string_equal(server_key(&server), key);
    assert_contains(test_server_ctl(&server, ARGS("bans")).output, "σπαμ");
    test_server_stop(&server);
}

TEST(a_data_folder_and_its_recording_move_whole)
{
    both_ways(move_data_folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_profile_and_its_solo_career_move_whole),
        program_test(a_data_folder_and_its_recording_move_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
