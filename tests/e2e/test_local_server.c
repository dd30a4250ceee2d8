/* A server that another program starts, follows and stops. */
#include "proto/control/server_status.h"

#include <string.h>

#include "common/base/util.h"
#include "common/platform/child_process.h"
#include "common/platform/clock.h"
#include "common/platform/files.h"
#include "tests/support/network.h"
#include "tests/support/scripted.h"
#include "tests/support/test_link.h"

static const char SERVER_PATH[] = PROGRAM_DIR "/witchspace-server";

typedef struct {
    ChildProcess *child;
    ServerStatus status;
    bool warned_of_router;
} Parent;

static void on_line(void *context, ChildStream stream, const char *line)
{
    Parent *parent = context;
    if (stream == CHILD_STATUS)
        assert_true(server_status_decode(&parent->status, line));
    parent->warned_of_router |= stream == CHILD_OUTPUT && strstr(line, "forwarded by hand");
}

static void start(Parent *parent, const char *const *arguments)
{
    *parent = (Parent){0};
    ChildOptions options = {.arguments = arguments, .on_line = on_line, .context = parent};
    parent->child = child_process_start(&options, &(Error){0});
    assert_non_null(parent->child);
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (child_process_poll(parent->child) && parent->status.phase == SERVER_STARTING) {
        assert_true(program_clock_seconds() < deadline_s);
        sleep_ms(POLL_MS);
    }
}

#define FOLLOWED(data) SERVER_PATH, "--status-pipe", "--exit-with-stdin", "--data", data

static ServerStatus stop(Parent *parent)
{
    child_process_close_input(parent->child);
    assert_false(child_process_wait(parent->child, TIMEOUT_SECONDS * 1000));
    assert_int_equal(child_process_succeeded(parent->child),
                     parent->status.phase == SERVER_FINISHED);
    child_process_free(parent->child);
    return parent->status;
}

TEST(the_status_gives_the_port_and_closing_the_input_stops_it_cleanly)
{
    Parent parent;
    start(&parent, ARGS(FOLLOWED(scratch_folder()), "--bind=127.0.0.1", "--port=0"));
    assert_int_equal(parent.status.phase, SERVER_RUNNING);
    TestServer server = {.address = scratch_text("127.0.0.1:%d", parent.status.port)};
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Jameson");
    child_process_close_input(parent.child);
    assert_int_equal(test_link_await_end(link), REFUSAL_SHUTDOWN);
    assert_int_equal(stop(&parent).phase, SERVER_FINISHED);
}

TEST(a_failure_to_start_is_reported_with_its_cause)
{
    TestServer other = test_server_start(NULL);
    const char *const cases[][3] = {
        {other.data, "--port=0", "another server is using"},
        {scratch_folder(), scratch_text("--port=%d", other.port), scratch_text("%d", other.port)},
        {scratch_folder(), "--set=server.mode=dual", "server.mode"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Parent parent;
        start(&parent, ARGS(FOLLOWED(cases[i][0]), "--bind=127.0.0.1", cases[i][1]));
        ServerStatus status = stop(&parent);
        assert_int_equal(status.phase, SERVER_FAILED);
        assert_contains(status.message, cases[i][2]);
    }
}

TEST(a_status_pipe_that_is_not_there_is_a_wrong_call)
{
    Outcome outcome = program_run(
        "sh", ARGS("-c", "exec \"$@\" 3>&-", "sh", FOLLOWED(scratch_folder()), "--check-config"));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.errors, "needs a pipe on file descriptor 3");
}

/* Nothing answers on this network, so a search that ran to its end would log a warning. */
TEST(a_stop_does_not_wait_for_a_search_for_the_router)
{
    Machine network = switch_create(), computer = machine_create();
    machine_plug(computer, "eth", network, "192.168.1.2/24");
    machine_run(computer, "ip route add default via 192.168.1.1");
    Parent parent;
    start(&parent, ARGS(FOLLOWED(scratch_folder()), "--set=network.upnp=true"));
    assert_contains(parent.status.advice.lines[0], "can join at 192.168.1.2:19840");
    assert_contains(parent.status.advice.lines[1], "once the router answers");
    assert_int_equal(stop(&parent).phase, SERVER_FINISHED);
    assert_false(parent.warned_of_router);
}

TEST(a_solo_server_saves_and_stops_when_its_client_is_killed)
{
    Scripted client = scripted_start(ARGS("--name", "Jameson"));
    scripted_choose(&client, "Solo career");
    scripted_choose(&client, "Play");
    scripted_until(&client, "screen", "status");
    TestServer solo = {.data = scratch_text("%s/solo", client.profile)};
    const char *socket = scratch_text("%s/admin.sock", solo.data);
    assert_true(path_exists(socket));
    program_signal(client.program, SIGKILL);
    program_wait(client.program);

    /* A server that is killed leaves its socket behind. */
    for (double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS; path_exists(socket);) {
        assert_true(program_clock_seconds() < deadline_s);
        sleep_ms(POLL_MS);
    }
    assert_contains(test_server_ctl(&solo, ARGS("commanders")).output, "Jameson");
}

TEST(a_player_is_told_why_their_solo_server_could_not_start)
{
    const char *profile = scratch_folder();
    test_server_start_in(scratch_text("%s/solo", profile), NULL);
    Scripted client = scripted_start_in(profile, ARGS("--name", "Jameson"));
    scripted_choose(&client, "Solo career");
    scripted_choose(&client, "Play");
    assert_contains(json_text(scripted_until(&client, "screen", "refusal"), "refusal.text"),
                    "could not start: another server is using");
    scripted_quit(&client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_status_gives_the_port_and_closing_the_input_stops_it_cleanly),
        program_test(a_failure_to_start_is_reported_with_its_cause),
        program_test(a_status_pipe_that_is_not_there_is_a_wrong_call),
        program_test(a_solo_server_saves_and_stops_when_its_client_is_killed),
        program_test(a_player_is_told_why_their_solo_server_could_not_start),
        program_test(a_stop_does_not_wait_for_a_search_for_the_router),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
