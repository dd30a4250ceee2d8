/* What every transport must do, and what one gateway does with several of them. */
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

#include "client/net/link.h"
#include "common/base/util.h"
#include "proto/transport/local.h"
#include "proto/transport/udp.h"
#include "server/web/tcp_listener.h"
#include "tests/support/raw_client.h"
#include "tests/support/raw_socket.h"
#include "tests/support/scratch.h"

enum { CLIENTS_MAX = 12, STEPS_PER_SECOND = 50 };

typedef enum { OVER_UDP, OVER_TCP, IN_PROCESS, BACKEND_COUNT } Backend;

/* A gateway that echoes every payload, with a listener of each kind. */
typedef struct {
    Identity identity;
    Gateway *gateway;
    Transport *local;
    uv_loop_t loop;
    HttpServer *web;
    Peer *peer; /* the last to log in */
    Refusal left;
    Link *links[CLIENTS_MAX];
    RawClient raw[CLIENTS_MAX];
    int link_count, raw_count;
    double now_s;
} Rig;

static Refusal on_login(void *context, Peer *peer, UNUSED const Login *login)
{
    ((Rig *)context)->peer = peer;
    return REFUSAL_NONE;
}

static void on_payload(void *context, Peer *peer, Channel channel, const uint8_t *bytes,
                       size_t size)
{
    gateway_send(((Rig *)context)->gateway, peer, channel, bytes, size);
}

static void on_left(void *context, UNUSED Peer *peer, Refusal why)
{
    ((Rig *)context)->left = why;
}

static void rig_open(Rig *rig, GatewayOptions options)
{
    *rig = (Rig){.identity = identity_generate(), .local = local_listen()};
    options.identity = &rig->identity;
    options.slots = options.slots ? options.slots : CLIENTS_MAX;
    options.handlers = (GatewayHandlers){on_login, on_payload, on_left, NULL, rig};
    rig->gateway = loopback_gateway_open(&options);
    gateway_add_listener(rig->gateway, rig->local);
    uv_loop_init(&rig->loop);
    rig->web = http_server_open(&rig->loop, (Address){.ip = ip_loopback()}, &(Error){0});
    tcp_listener_add(rig->web, rig->gateway, (StreamHooks){0});
}

static void rig_close(Rig *rig)
{
    http_server_close(rig->web);
    assert_int_equal(uv_loop_close(&rig->loop), 0);
    gateway_close(rig->gateway);
    for (int i = 0; i < rig->link_count; i++)
        link_close(rig->links[i]);
    for (int i = 0; i < rig->raw_count; i++)
        raw_client_close(&rig->raw[i]);
}

static void run(Rig *rig, double seconds)
{
    for (int step = 0; step < seconds * STEPS_PER_SECOND; step++) {
        rig->now_s += 1.0 / STEPS_PER_SECOND;
        for (int i = 0; i < rig->link_count; i++)
            link_update(rig->links[i], rig->now_s);
        for (int i = 0; i < rig->raw_count; i++)
            transport_poll(rig->raw[i].transport, rig->now_s);
        uv_run(&rig->loop, UV_RUN_NOWAIT);
        if (rig->gateway) {
            gateway_poll(rig->gateway, rig->now_s);
            gateway_flush(rig->gateway);
        }
    }
}

/* Returns once the link has joined or ended. */
static Link *join(Rig *rig, Backend backend, const char *password)
{
    Identity identity = identity_generate();
    int port = backend == OVER_TCP ? http_server_port(rig->web) : gateway_port(rig->gateway);
    LinkOptions options = {.address = scratch_text("127.0.0.1:%d", port),
                           .transport = backend == OVER_TCP ? TRANSPORT_TCP : TRANSPORT_UDP,
                           .local = backend == IN_PROCESS ? rig->local : NULL,
                           .identity = &identity,
                           .name = "Jameson",
                           .password = password};
    Link *link = rig->links[rig->link_count++] = link_open(&options, rig->now_s);
    while (link_state(link) == LINK_CONNECTING)
        run(rig, 0.02);
    return link;
}

static RawClient *connect_from(Rig *rig, const char *ip)
{
    Address from = {.port = 1};
    assert_true(ip_from_text(&from.ip, ip));
    RawClient *client = &rig->raw[rig->raw_count++];
    raw_client_start(client, local_connect(rig->local, from));
    run(rig, 0.1);
    return client;
}

TEST(each_transport_carries_both_channels_and_both_ends_know_its_name)
{
    const char *const names[BACKEND_COUNT] = {"udp", "tcp", "local"};
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++) {
        Rig rig;
        rig_open(&rig, (GatewayOptions){0});
        Link *link = join(&rig, backend, NULL);
        assert_string_equal(link_transport(link), names[backend]);
        assert_true(ip_is_loopback(peer_address(rig.peer).ip));
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            LinkPayload sent = {.size = PAYLOAD_BYTES_MAX, .bytes = "right on"}, echo;
            link_send(link, channel, sent.bytes, sent.size);
            run(&rig, 0.2);
            assert_true(link_receive(link, &echo));
            assert_int_equal(echo.channel, channel);
            assert_int_equal(echo.size, sent.size);
            assert_memory_equal(echo.bytes, sent.bytes, sent.size);
        }
        assert_true(link_counters(link).bytes_in > (uint64_t)2 * PAYLOAD_BYTES_MAX);
        link_end(link, REFUSAL_QUIT);
        run(&rig, 0.1);
        assert_int_equal(rig.left, REFUSAL_QUIT);
        assert_false(gateway_busy(rig.gateway));
        rig_close(&rig);
    }
}

TEST(on_each_transport_queued_payloads_arrive_before_the_reason)
{
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++) {
        Rig rig;
        rig_open(&rig, (GatewayOptions){0});
        Link *link = join(&rig, backend, NULL);
        gateway_send(rig.gateway, rig.peer, CHANNEL_RELIABLE, (const uint8_t *)"bye", 3);
        gateway_disconnect(rig.gateway, rig.peer, REFUSAL_KICKED);
        run(&rig, 0.5);
        LinkPayload last;
        assert_true(link_receive(link, &last));
        assert_memory_equal(last.bytes, "bye", 3);
        assert_int_equal(link_refusal(link), REFUSAL_KICKED);
        assert_false(gateway_busy(rig.gateway));
        rig_close(&rig);
    }
}

TEST(on_each_transport_a_client_that_falls_behind_is_dropped_and_a_shutdown_is_reported)
{
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++) {
        Rig rig;
        rig_open(&rig, (GatewayOptions){0});
        Link *link = join(&rig, backend, NULL);
        join(&rig, backend, NULL);
        const uint8_t bytes[PAYLOAD_BYTES_MAX] = {0};
        for (int i = 0; i < 1000; i++)
            gateway_send(rig.gateway, rig.peer, CHANNEL_RELIABLE, bytes, sizeof bytes);
        run(&rig, 4);
        assert_int_equal(rig.left, REFUSAL_TOO_SLOW);
        gateway_close(rig.gateway);
        rig.gateway = NULL;
        run(&rig, 0.1);
        assert_int_equal(link_refusal(link), REFUSAL_SHUTDOWN);
        rig_close(&rig);
    }
}

TEST(listeners_share_the_slots_and_the_limits_on_an_address)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){.slots = 1});
    assert_int_equal(link_state(join(&rig, OVER_UDP, NULL)), LINK_JOINED);
    assert_int_equal(link_refusal(join(&rig, IN_PROCESS, NULL)), REFUSAL_FULL);
    rig_close(&rig);

    rig_open(&rig, (GatewayOptions){.password = "lave", .limit_loopback = true});
    for (int i = 0; i < 5; i++)
        assert_int_equal(link_refusal(join(&rig, i % BACKEND_COUNT, "diso")), REFUSAL_PASSWORD);
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++)
        assert_int_equal(link_refusal(join(&rig, backend, "lave")), REFUSAL_TOO_MANY_ATTEMPTS);
    rig_close(&rig);
}

TEST(an_ipv6_network_counts_as_one_address)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){.peers_per_address = 1});
    assert_non_null(connect_from(&rig, "2001:db8:0:1::1")->connection);
    assert_int_equal(connect_from(&rig, "2001:db8:0:1:ffff::2")->reason, REFUSAL_TOO_MANY_ATTEMPTS);
    assert_non_null(connect_from(&rig, "2001:db8:0:2::1")->connection);
    assert_non_null(connect_from(&rig, "192.0.2.1")->connection);
    assert_non_null(connect_from(&rig, "192.0.2.2")->connection);
    assert_int_equal(connect_from(&rig, "::ffff:192.0.2.2")->reason, REFUSAL_TOO_MANY_ATTEMPTS);
    assert_non_null(connect_from(&rig, "::1")->connection);
    assert_non_null(connect_from(&rig, "::1")->connection); /* loopback is exempt */
    rig_close(&rig);
}

TEST(addresses_have_one_spelling)
{
    const char *const cases[][2] = {{"192.0.2.1", "192.0.2.1:19840"},
                                    {"::FFFF:192.0.2.1", "192.0.2.1:19840"},
                                    {"2001:0DB8:0:0:0:0:0:1", "[2001:db8::1]:19840"}};
    Address address = {.port = DEFAULT_PORT};
    char text[ENDPOINT_TEXT_SIZE];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_true(ip_from_text(&address.ip, cases[i][0]));
        assert_string_equal(address_with_port(address, text), cases[i][1]);
    }
    assert_null(udp_connect(address)); /* UDP is IPv4 only */
    assert_false(ip_from_text(&address.ip, "example.org"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_transport_carries_both_channels_and_both_ends_know_its_name),
        cmocka_unit_test(on_each_transport_queued_payloads_arrive_before_the_reason),
        cmocka_unit_test(
            on_each_transport_a_client_that_falls_behind_is_dropped_and_a_shutdown_is_reported),
        cmocka_unit_test(listeners_share_the_slots_and_the_limits_on_an_address),
        cmocka_unit_test(an_ipv6_network_counts_as_one_address),
        cmocka_unit_test(addresses_have_one_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
