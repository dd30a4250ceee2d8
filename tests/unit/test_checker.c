/* The directory's check of a server's port, against silent sockets on loopback. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "proto/transport/udp_socket.h"
#include "server/directory/checker.h"

typedef struct {
    uv_loop_t loop;
    int count;
    DiscoveryPacket last;
} Results;

static void record(void *context, UNUSED Sender to, const DiscoveryPacket *packet)
{
    Results *results = context;
    results->count++;
    results->last = *packet;
    uv_stop(&results->loop);
}

TEST(a_servers_second_request_replaces_its_first_and_not_another_servers)
{
    Results results = {0};
    uv_loop_init(&results.loop);
    Checker *checker = checker_open(&results.loop, ip_loopback(), record, &results);
    UdpSocket *silent = udp_socket_open((Address){.ip = ip_loopback()}, UDP_PORT_EXCLUSIVE);
    DiscoveryPacket request = {.kind = DISCOVERY_ASK_CHECK,
                               .port = udp_socket_address(silent).port};
    const Sender server = {.address = {ip_loopback(), 1}}, other = {.address = {ip_loopback(), 2}};
    checker_start(checker, server, &request);
    checker_start(checker, other, &request);
    checker_start(checker, server, &request);

    /* Checks that start together end in the same turn of the loop. */
    uv_run(&results.loop, UV_RUN_DEFAULT);
    assert_int_equal(results.count, 2);
    assert_int_equal(results.last.kind, DISCOVERY_CHECKED);
    assert_false(results.last.reached.udp);

    udp_socket_close(silent);
    checker_close(checker);
    uv_loop_close(&results.loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_servers_second_request_replaces_its_first_and_not_another_servers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
