/* The real server, real clients and the real load program, in a deathmatch. */
#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/rng.h"
#include "common/base/util.h"
#include "tests/support/scripted.h"

static TestServer start_deathmatch(void)
{
    return test_server_start(ARGS("--set", "server.mode=deathmatch", "--set", "match.fill=0",
                                  "--set", "match.protection_seconds=0", "--set",
                                  "match.respawn_seconds=30"));
}

static bool shows_a_cobra_exploding(const cJSON *state)
{
    for (int i = 0; i < json_count(state, "blasts"); i++)
        if (strcmp(json_text(state, scratch_text("blasts.%d.type", i)), "Cobra Mk III") == 0)
            return true;
    return false;
}

/* A ship always spawns facing the other, but from a random side. One laser burst and two missiles
 * destroy a Cobra even if both of its shields take a share. The second missile is locked at once,
 * while the quarry is still in the sights, and can be launched when the first has exploded. */
static void attack(Scripted *hunter)
{
    const char *const steps[] = {"until ship.missiles 3 60",
                                 "down /",
                                 "down A",
                                 "press T",
                                 "until ship.missile_state locked 60",
                                 "press M",
                                 "until ship.missiles 2 60",
                                 "press T",
                                 "until ship.missile_state locked 60"};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        scripted_step(hunter, "%s", steps[i]);
    while (strcmp(json_text(scripted_state(hunter), "ship.missile_state"), "locked") == 0) {
        scripted_step(hunter, "press M");
        scripted_step(hunter, "wait 0.1");
    }
}

/* Queues the steps that print the state while the quarry's explosion is showing. */
static void await_the_kill(Scripted *client)
{
    scripted_step(client, "until kill_feed.0.victim Quarry 60");
    scripted_step(client, "wait 1"); /* the message may arrive before the explosion starts */
    scripted_step(client, "state");
}

/* Reads the state that await_the_kill() asked for. This waits longer than the script does, so that
 * a failure is reported by the client, which names the step. */
static void assert_saw_the_kill(const Scripted *client)
{
    const cJSON *state =
        json_parse(program_await_within(client->program, "{", 2 * TIMEOUT_SECONDS));
    assert_true(shows_a_cobra_exploding(state));
    assert_string_equal(json_text(state, "kill_feed.0.victim"), "Quarry");
    assert_string_equal(json_text(state, "kill_feed.0.killer"), "Hunter");
    assert_true(json_bool(state, "connected"));
}

TEST(one_pilot_shoots_the_other_down_and_all_three_see_it)
{
    TestServer server = start_deathmatch();
    Scripted quarry = scripted_start(ARGS(server.address, "--name", "Quarry"));
    scripted_until(&quarry, "screen", "flight");
    scripted_step(&quarry, "down /");
    scripted_until(&quarry, "ship.speed", "1");
    Scripted watcher = scripted_start(ARGS(server.address, "--name", "Watcher", "--spectate"));
    scripted_until(&watcher, "watching", "Quarry");

    Scripted hunter = scripted_start(ARGS(server.address, "--name", "Hunter"));
    await_the_kill(&quarry);
    await_the_kill(&watcher);
    attack(&hunter);
    await_the_kill(&hunter);

    Scripted *clients[] = {&hunter, &quarry, &watcher};
    for (int i = 0; i < 3; i++)
        assert_saw_the_kill(clients[i]);
    const cJSON *scores = scripted_until(&watcher, "scores.0.kills", "1");
    assert_string_equal(json_text(scores, "scores.0.name"), "Hunter");
    for (int i = 0; i < 3; i++)
        scripted_quit(clients[i]);
    test_server_stop(&server);
}

static double figure(const char *output, const char *name)
{
    const char *line = strstr(output, scratch_text("%s ", name));
    assert_non_null(line);
    return strtod(line + strlen(name), NULL);
}

static void send_bad_datagrams(int port)
{
    /* What does not fit ENet's own buffer is dropped before the server can count it. */
    enum { ROUNDS = 20, OVERSIZED_BYTES = 2000, BEYOND_BUFFER_BYTES = 5000 };
    struct sockaddr_in server = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)port),
                                 .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int sender = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(connect(sender, (struct sockaddr *)&server, sizeof server), 0);
    Rng rng = {1};
    uint8_t bytes[BEYOND_BUFFER_BYTES];
    const size_t sizes[] = {1, 200, OVERSIZED_BYTES, BEYOND_BUFFER_BYTES};
    for (int i = 0; i < ROUNDS * COUNT_OF(sizes); i++) {
        for (size_t at = 0; at < sizeof bytes; at++)
            bytes[at] = (uint8_t)rng_next(&rng);
        size_t size = sizes[i % COUNT_OF(sizes)];
        assert_int_equal(write(sender, bytes, size), size);
    }
    close(sender);
}

TEST(load_pilots_fight_on_through_a_bad_link_and_bad_datagrams)
{
    TestServer server = start_deathmatch();
    Program *load = program_start(
        "witchspace-load", ARGS(server.address, "--pilots", "8", "--spectators", "1", "--seconds",
                                "15", "--rtt", "150", "--jitter", "20", "--loss", "5"));
    for (int i = 0; i < 9; i++)
        program_await(server.program, "joined");
    send_bad_datagrams(server.port);
    assert_int_equal(program_wait(load), 0);

    const char *output = program_output(load);
    assert_int_equal(figure(output, "pilots_connected"), 8);
    assert_int_equal(figure(output, "pilots_dropped"), 0);
    assert_int_equal(figure(output, "spectators_connected"), 1);
    assert_true(figure(output, "shots_confirmed") > 0);

    const cJSON *status = json_parse(test_server_ctl(&server, ARGS("status", "--json")).output);
    assert_int_equal(json_number(status, "dropped_oversized_total"), 20);
    assert_true(json_number(status, "dropped_truncated_total") >= 20);
    assert_int_equal(json_number(status, "dropped_truncated_total") +
                         json_number(status, "dropped_junk_total"),
                     40);
    test_server_stop(&server);
}

TEST(the_load_program_refuses_a_wrong_call_and_reports_a_refusal)
{
    assert_int_equal(program_run("witchspace-load", ARGS("--pilots", "2")).status, 2);
    assert_int_equal(program_run("witchspace-load", ARGS("127.0.0.1:1", "--loss", "101")).status,
                     2);
    const char *config = scratch_write(scratch_folder(), "a.ini", "[server]\npassword = secret\n");
    TestServer server = test_server_start(ARGS("--config", config));
    Outcome refused = program_run("witchspace-load", ARGS(server.address, "--pilots", "1"));
    assert_int_equal(refused.status, 1);
    assert_contains(refused.errors, "password");
    test_server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(one_pilot_shoots_the_other_down_and_all_three_see_it),
        program_test(load_pilots_fight_on_through_a_bad_link_and_bad_datagrams),
        program_test(the_load_program_refuses_a_wrong_call_and_reports_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
