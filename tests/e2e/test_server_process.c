#include "tests/support/test_link.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/util.h"
#include "tests/support/disk.h"
#include "tests/support/json.h"

static const char SERVER_PROGRAM[] = "witchspace-server";

static const cJSON *status_of(const TestServer *server)
{
    return json_parse(test_server_ctl(server, ARGS("status", "--json")).output);
}

static void assert_one_line_failure(Outcome outcome, int status, const char *part)
{
    assert_contains(outcome.errors, part);
    assert_string_equal(strchr(outcome.errors, '\n'), "\n");
    assert_int_equal(outcome.status, status);
}

static Outcome run_server(const char *data, const char *port)
{
    return program_run(SERVER_PROGRAM, ARGS("--data", data, "--bind", "127.0.0.1", "--port", port));
}

TEST(the_programs_explain_themselves_and_refuse_a_wrong_call)
{
    const char *const names[] = {"witchspace", SERVER_PROGRAM, "witchspace-ctl", "witchspace-load",
                                 "witchspace-directory"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_contains(program_run(names[i], ARGS("--help")).output, "--version");
        assert_contains(program_run(names[i], ARGS("--version")).output, WITCHSPACE_VERSION);
        assert_one_line_failure(program_run(names[i], ARGS("--hlep")), 2, "did you mean --help?");
        assert_one_line_failure(program_run(names[i], ARGS("--quixotic")), 2, "'--quixotic' (see");
    }
    assert_one_line_failure(program_run(SERVER_PROGRAM, ARGS("--data")), 2, "needs DIR");
    assert_one_line_failure(run_server(scratch_folder(), "65536"), 2, "0 to 65535");
    assert_one_line_failure(program_run("witchspace-ctl", ARGS("stats")), 2, "mean status?");
    assert_one_line_failure(program_run("witchspace-ctl", ARGS("atlass")), 2, "mean atlas?");
    assert_one_line_failure(program_run("witchspace-ctl", ARGS("read-comander")), 2,
                            "mean read-commander?");
    assert_one_line_failure(program_run("witchspace-ctl", ARGS("kick")), 2, "kick takes WHO");
}

TEST(a_password_on_the_command_line_is_refused_and_not_repeated)
{
    const char *const spellings[] = {"server.password=tribble", " Server.PASSWORD = \"tribble\""};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        Outcome outcome =
            program_run(SERVER_PROGRAM,
                        ARGS("--data", scratch_folder(), "--check-config", "--set", spellings[i]));
        assert_one_line_failure(outcome, 2, "witchspace.ini or WITCHSPACE_PASSWORD");
        assert_null(strstr(outcome.errors, "tribble"));
    }
}

TEST(check_config_judges_the_file_in_the_data_folder_or_the_one_given)
{
    const char *data = scratch_folder();
    const char *const *check = ARGS("--data", data, "--check-config");
    assert_int_equal(program_run(SERVER_PROGRAM, check).status, 0);
    scratch_write(data, "witchspace.ini", "[match]\nlaser = bean\n");
    assert_one_line_failure(program_run(SERVER_PROGRAM, check), 2, "line 2: match.laser");
    const char *absent = scratch_text("--config=%s/absent.ini", data);
    assert_one_line_failure(program_run(SERVER_PROGRAM, ARGS(absent, "--check-config")), 2,
                            "cannot read");
}

static void assert_file_is_printed_by(const char *path, const char *flag)
{
    Outcome printed = program_run(SERVER_PROGRAM, ARGS("--config", "/dev/null", flag));
    if (strcmp(printed.output, scratch_read(path)) != 0)
        fail_msg("%s is stale: cmake --build build --target settings-docs", path);
}

TEST(the_example_file_and_the_manual_follow_the_table)
{
    assert_file_is_printed_by(SOURCE_DIR "/deploy/witchspace.ini", "--print-config");
    assert_file_is_printed_by(SOURCE_DIR "/docs/host/settings.md", "--print-manual");
}

TEST(a_second_server_on_the_same_folder_or_port_is_refused)
{
    TestServer server = test_server_start(NULL);
    assert_one_line_failure(run_server(server.data, "0"), 1, "another server is using");
    const char *port = scratch_text("%d", server.port);
    assert_one_line_failure(run_server(scratch_folder(), port), 1, port);
    assert_int_equal(json_number(status_of(&server), "port"), server.port);
}

TEST(a_killed_server_starts_again_with_its_key_however_long_its_path)
{
    const char *data = scratch_text("%s/new folder/%0150d", scratch_folder(), 0);
    TestServer server = test_server_start_in(data, NULL);
    const char *key = json_text(status_of(&server), "key");
    struct stat socket;
    assert_int_equal(stat(scratch_text("%s/admin.sock", data), &socket), 0);
    assert_int_equal(socket.st_mode & ACCESSPERMS, S_IRUSR | S_IWUSR);

    program_signal(server.program, SIGKILL);
    program_wait(server.program);
    assert_one_line_failure(test_server_ctl(&server, ARGS("status")), 1, "no server is running");
    server = test_server_start_in(data, NULL);
    assert_string_equal(json_text(status_of(&server), "key"), key);
}

TEST(a_signal_to_stop_tells_the_pilots_and_exits_cleanly)
{
    const int signals[] = {SIGTERM, SIGINT};
    Identity identity = identity_generate();
    for (int i = 0; i < COUNT_OF(signals); i++) {
        TestServer server = test_server_start(NULL);
        Link *link = test_link_join(&server, &identity, "Jameson");
        program_signal(server.program, signals[i]);
        assert_int_equal(test_link_await_end(link), REFUSAL_SHUTDOWN);
        assert_int_equal(program_wait(server.program), 0);
    }
}

TEST(only_a_server_that_was_asked_to_exits_with_its_standard_input)
{
    TestServer daemon = test_server_start(NULL);
    TestServer child = test_server_start(ARGS("--exit-with-stdin"));
    program_close_input(daemon.program);
    program_close_input(child.program);
    assert_int_equal(program_wait(child.program), 0);
    assert_int_equal(test_server_ctl(&daemon, ARGS("status")).status, 0);
}

/* The tick count, once it has stood still for what would be a dozen ticks. */
static double ticks_at_rest(const TestServer *server)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    for (double before = -1;; uv_sleep(200)) {
        double ticks = json_number(status_of(server), "ticks_total");
        if (ticks == before)
            return ticks;
        before = ticks;
        assert_true(program_clock_seconds() < deadline_s);
    }
}

TEST(an_empty_server_sleeps_wakes_for_a_client_and_sleeps_again)
{
    TestServer server = test_server_start(NULL);
    double ticks = ticks_at_rest(&server);
    Identity identity = identity_generate();
    Link *link = test_link_connect(
        &server, (LinkOptions){.identity = &identity, .name = "Eye", .spectate = true});
    test_link_await(link, MSG_WELCOME);
    link_close(link);
    assert_true(ticks_at_rest(&server) > ticks);
}

TEST(sighup_applies_live_settings_and_a_mistake_applies_none)
{
    const char *data = scratch_folder();
    TestServer server = test_server_start_in(data, ARGS("--set", "server.greeting=Right on"));
    scratch_write(data, "witchspace.ini",
                  "[server]\nname = Diso\ngreeting = Hello\npassword = tribble\nmax_pilots = 2\n");
    program_signal(server.program, SIGHUP);
    program_await(server.program, "server.max_pilots will change at the next start");
    scratch_write(data, "witchspace.ini", "[server]\nname = Leesti\nprot = 1\n");
    assert_one_line_failure(test_server_ctl(&server, ARGS("reload")), 1, "line 3");
    assert_string_equal(json_text(status_of(&server), "name"), "Diso");
    assert_int_equal(json_number(status_of(&server), "max_pilots"), 64);

    Identity identity = identity_generate();
    LinkOptions options = {.identity = &identity, .name = "Jameson"};
    assert_int_equal(test_link_await_end(test_link_connect(&server, options)), REFUSAL_PASSWORD);
    options.password = "tribble";
    Link *link = test_link_connect(&server, options);
    assert_string_equal(test_link_await(link, MSG_WELCOME).welcome.greeting, "Right on");
    link_close(link);
    assert_null(strstr(program_output(server.program), "tribble"));
}

/* A server in a recorded match with a backup due, so that every background thread has work. */
static Program *start_with_memory_limit(const char *data, int kilobytes)
{
    return program_start("sh", ARGS("-c", scratch_text("ulimit -v %d; exec \"$@\"", kilobytes),
                                    "sh", PROGRAM_DIR "/witchspace-server", "--data", data,
                                    "--bind=127.0.0.1", "--port=0", "--set=server.mode=deathmatch",
                                    "--set=match.record=true", "--set=match.fill=4"));
}

TEST(recordings_and_backups_work_in_40_mb_of_address_space)
{
#ifdef __SANITIZE_ADDRESS__
    skip(); /* it reserves terabytes */
#endif
    TestServer server = test_server_start(NULL);
    test_server_stop(&server);
    server.program = start_with_memory_limit(server.data, 40000);
    server.address = strrchr(program_await(server.program, "listening on"), ' ') + 1;
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Jameson");
    test_link_send(link, &(Message){.type = MSG_ASK_RECORDINGS});
    test_link_await(link, MSG_RECORDINGS);
    link_close(link);
    test_server_stop(&server);
    assert_contains(program_output(server.program), "backed up to");
    assert_null(strstr(program_output(server.program), "warning"));
}

static struct sockaddr_in loopback(int port)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    return address;
}

static int free_tcp_port(void)
{
    struct sockaddr_in address = loopback(0);
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(probe, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    close(probe);
    return ntohs(address.sin_port);
}

static int send_to_loopback(int type, int port, const char *text)
{
    struct sockaddr_in address = loopback(port);
    int end = socket(AF_INET, type, 0);
    assert_int_equal(connect(end, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(end, text, strlen(text)), strlen(text));
    return end;
}

static const char *http_get(int port, const char *path)
{
    int end = send_to_loopback(SOCK_STREAM, port, scratch_text("GET %s HTTP/1.0\r\n\r\n", path));
    char reply[1 << 15] = "";
    assert_true(recv(end, reply, sizeof reply - 1, MSG_WAITALL) > 0);
    close(end);
    return scratch_text("%s", reply);
}

TEST(metrics_count_pilots_and_dropped_datagrams)
{
    int port = free_tcp_port();
    TestServer server = test_server_start(ARGS("--set", scratch_text("metrics.port=%d", port)));
    close(send_to_loopback(SOCK_DGRAM, server.port, scratch_text("%02000d", 0)));
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Jameson");
    const char *page = http_get(port, "/metrics");
    assert_contains(page, "# TYPE witchspace_pilots gauge\nwitchspace_pilots 1\n");
    assert_contains(page, " counter\nwitchspace_dropped_oversized_total 1\n");
    assert_contains(http_get(port, "/health"), "200 OK");
    assert_contains(http_get(port, "/other"), "404 Not Found");
    link_close(link);
    test_server_stop(&server);
}

TEST(promtool_accepts_the_metrics)
{
    const char *promtool = PROGRAM_DIR "/../unpacked/usr/bin/promtool";
    if (access(promtool, X_OK) != 0) {
        print_message("skipped: tests/run.sh has not unpacked promtool\n");
        skip();
    }
    int port = free_tcp_port();
    TestServer server = test_server_start(ARGS("--set", scratch_text("metrics.port=%d", port)));
    const char *body = strstr(http_get(port, "/metrics"), "# HELP");
    assert_non_null(body);
    Program *check = program_start(promtool, ARGS("check", "metrics"));
    program_write(check, body);
    program_close_input(check);
    int status = program_wait(check);
    assert_string_equal(program_errors(check), "");
    assert_int_equal(status, 0);
    test_server_stop(&server);
}

TEST(health_and_status_say_when_the_server_cannot_save)
{
    int port = free_tcp_port();
    TestServer server = test_server_start(
        ARGS("--set", "server.mode=universe", "--set", scratch_text("metrics.port=%d", port)));
    disk_fill(server.program, 4096); /* room for its log, but not for a commit */
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Jameson");
    program_await(server.program, "cannot save");
    assert_contains(http_get(port, "/health"), "503");
    assert_contains(http_get(port, "/metrics"), "\nwitchspace_saving 0\n");
    assert_contains(test_server_ctl(&server, ARGS("status")).output, "the disk is full");

    disk_clear(server.program);
    program_await(server.program, "saved again");
    assert_contains(http_get(port, "/health"), "200 OK");
    assert_null(strstr(test_server_ctl(&server, ARGS("status")).output, "FAILING"));
    link_close(link);

    assert_int_equal(unlink(scratch_text("%s/witchspace.db", server.data)), 0);
    assert_contains(http_get(port, "/health"), "503");
    assert_contains(test_server_ctl(&server, ARGS("status", "--json")).output, "deleted");
    test_server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_programs_explain_themselves_and_refuse_a_wrong_call),
        program_test(a_password_on_the_command_line_is_refused_and_not_repeated),
        program_test(check_config_judges_the_file_in_the_data_folder_or_the_one_given),
        program_test(the_example_file_and_the_manual_follow_the_table),
        program_test(a_second_server_on_the_same_folder_or_port_is_refused),
        program_test(a_killed_server_starts_again_with_its_key_however_long_its_path),
        program_test(a_signal_to_stop_tells_the_pilots_and_exits_cleanly),
        program_test(only_a_server_that_was_asked_to_exits_with_its_standard_input),
        program_test(an_empty_server_sleeps_wakes_for_a_client_and_sleeps_again),
        program_test(sighup_applies_live_settings_and_a_mistake_applies_none),
        program_test(recordings_and_backups_work_in_40_mb_of_address_space),
        program_test(metrics_count_pilots_and_dropped_datagrams),
        program_test(promtool_accepts_the_metrics),
        program_test(health_and_status_say_when_the_server_cannot_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
