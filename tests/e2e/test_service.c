/* A real server as a service runs it, and as strangers reach it. */
#include <uv.h>

#include "common/base/util.h"
#include "proto/discovery/discovery_socket.h"
#include "tests/support/json.h"
#include "tests/support/network.h"
#include "tests/support/raw_socket.h"
#include "tests/support/test_link.h"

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
             scratch_text("%s/witchspace-server", PROGRAM_DIR), server.data));
    program_await(server.program, "listening");
    double before_s = figure(&server, "cpu_seconds_total");
    uv_sleep(1000);
    assert_true(figure(&server, "cpu_seconds_total") - before_s < 0.25);
    test_server_stop(&server);
}

static Refusal knock(const TestServer *server, const char *name)
{
    Identity identity = identity_generate();
    Link *link = test_link_connect(server, (LinkOptions){.identity = &identity, .name = name});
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

static void await_snapshot(Link *link)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    for (bool seen = false; !seen; uv_sleep(POLL_MS)) {
        assert_true(program_clock_seconds() < deadline_s);
        link_update(link, program_clock_seconds());
        for (LinkPayload payload; link_receive(link, &payload);)
            seen |= payload.channel == CHANNEL_UNRELIABLE;
    }
}

TEST(a_pilot_flies_on_and_memory_stays_put_under_a_flood_of_connects_and_queries)
{
    TestServer server = test_server_start(ARGS("--set", "server.mode=deathmatch"));
    Identity identity = identity_generate();
    Link *pilot = test_link_join(&server, &identity, "Al");
    await_snapshot(pilot);
    double memory = figure(&server, "resident_memory_bytes");
    Address to = {ip_loopback(), (uint16_t)server.port};
    UdpSocket *socket = udp_socket_open((Address){.ip = to.ip}, UDP_PORT_EXCLUSIVE);
    uint8_t connect[RAW_SOCKET_CONNECT_BYTES];
    raw_socket_make_connect(connect);
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < 100; i++) {
            udp_socket_send(socket, to, connect, sizeof connect);
            discovery_socket_send(socket, to, &(DiscoveryPacket){.kind = DISCOVERY_QUERY});
        }
        await_snapshot(pilot);
        assert_true(round % 20 != 0 || knock(&server, scratch_text("Guest %d", round)) == 0);
    }
    assert_true(figure(&server, "received_packets_total") > 1000);
    assert_true(figure(&server, "resident_memory_bytes") < memory + (16 << 20));
    link_close(pilot);
    udp_socket_close(socket);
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
        program_test(with_no_input_and_a_pipe_for_output_it_logs_at_once_and_does_not_spin),
        program_test(a_taken_name_is_refused_in_any_disguise),
        program_test(a_pilot_flies_on_and_memory_stays_put_under_a_flood_of_connects_and_queries),
        program_test(an_address_that_is_not_loopback_makes_only_so_many_commanders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
