/* A real server as a service runs it, and as strangers reach it. */
#include <uv.h>

#include "common/util.h"
#include "tests/support/json.h"
#include "tests/support/network.h"
#include "tests/support/patron.h"

static double figure(const TestServer *server, const char *name)
{
    cJSON *status = cJSON_Parse(test_server_ctl(server, ARGS("status", "--json")).output);
    double value = json_number(status, name);
    cJSON_Delete(status);
    return value;
}

TEST(with_no_input_and_a_pipe_for_output_it_logs_at_once_and_does_not_spin)
{
    TestServer server = {.data = scratch_folder()};
    server.program = program_start(
        "bash",
        ARGS("-c", "exec \"$0\" --data \"$1\" --bind 127.0.0.1 --port 0 </dev/null > >(cat)",
             PROGRAM_DIR "/witchspace-server", server.data));
    program_await(server.program, "listening");
    double before_s = figure(&server, "cpu_seconds_total");
    uv_sleep(1000);
    assert_true(figure(&server, "cpu_seconds_total") - before_s < 0.25);
    test_server_stop(&server);
}

static Refusal knock(const TestServer *server, const char *name)
{
    Identity identity = identity_generate();
    Link *link = patron_knock(server, (LinkOptions){.identity = &identity, .name = name});
    Refusal why = link_refusal(link);
    link_close(link);
    return why;
}

TEST(a_taken_name_is_refused_in_any_disguise)
{
    TestServer server = test_server_start(NULL);
    assert_int_equal(knock(&server, "Al Jameson"), REFUSAL_NONE);
    const char *const disguises[] = {"AL JAMESON", " Al   Jameson ", "Al Jame\u200eson"};
    for (int i = 0; i < COUNT_OF(disguises); i++)
        assert_int_equal(knock(&server, disguises[i]), REFUSAL_NAME_TAKEN);
}

TEST(an_address_that_is_not_loopback_makes_only_so_many_commanders)
{
    machine_run(machine_create(), "ip address add 192.0.2.1/32 dev lo");
    TestServer server = {.data = scratch_folder(), .address = "192.0.2.1"};
    server.program = program_start("witchspace-server",
                                   ARGS("--data", server.data, "--set", "universe.new_per_hour=2"));
    program_await(server.program, "listening");
    for (int i = 0; i < 4; i++)
        assert_int_equal(knock(&server, scratch_text("Clone %d", i)),
                         i < 2 ? REFUSAL_NONE : REFUSAL_TOO_MANY_COMMANDERS);
    server.address = "127.0.0.1";
    assert_int_equal(knock(&server, "Host"), REFUSAL_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_input_and_a_pipe_for_output_it_logs_at_once_and_does_not_spin),
        cmocka_unit_test(a_taken_name_is_refused_in_any_disguise),
        cmocka_unit_test(an_address_that_is_not_loopback_makes_only_so_many_commanders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
