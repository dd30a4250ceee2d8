/* A real gateway and real links, on a clock that the test winds forward. Tests of the login use the
 * in-process transport, and the rest use UDP on loopback. */
#include "tests/support/check.h"

#include <enet/enet.h>
#include <string.h>

#include "client/net/link.h"
#include "common/base/rng.h"
#include "common/base/util.h"
#include "proto/link/handshake.h"
#include "proto/transport/enet/backend.h"
#include "proto/transport/local.h"
#include "server/net/gateway.h"
#include "tests/load/lossy_proxy.h"
#include "tests/support/raw_socket.h"
#include "tests/support/scratch.h"

enum { LINKS_MAX = 16, HALL = 50, STEP_MS = 20 };

/* A server that echoes every payload. */
typedef struct {
    Identity identity, player;
    Gateway *gateway;
    Address address;
    Transport *local; /* once it is set, links join through it */
    Refusal verdict, left;
    Peer *peer;
    Login login;
    Link *links[HALL];
    int link_count;
    LossyProxy *proxy;
    double now_s;
} Rig;

static Refusal on_login(void *context, Peer *peer, const Login *login)
{
    Rig *rig = context;
    rig->peer = peer;
    rig->login = *login;
    return rig->verdict;
}

static void on_payload(void *context, Peer *peer, Channel channel, const uint8_t *bytes,
                       size_t size)
{
    gateway_send(((Rig *)context)->gateway, peer, channel, bytes, size);
}

static void on_left(void *context, Peer *peer, Refusal why)
{
    (void)peer;
    ((Rig *)context)->left = why;
}

static void on_query(void *context, Address from, const uint8_t *bytes, size_t size)
{
    (void)bytes, (void)size;
    gateway_send_out_of_band(((Rig *)context)->gateway, from, (const uint8_t *)"status", 6);
}

static void rig_open(Rig *rig, GatewayOptions options)
{
    *rig = (Rig){.identity = identity_generate(), .player = identity_generate()};

    options.identity = &rig->identity;
    options.slots = options.slots ? options.slots : LINKS_MAX;
    options.handlers = (GatewayHandlers){on_login, on_payload, on_left, on_query, rig};
    rig->gateway = loopback_gateway_open(&options);
    rig->address = loopback_gateway_address(rig->gateway);
}

static void rig_open_in_process(Rig *rig, GatewayOptions options)
{
    rig_open(rig, options);
    rig->local = local_listen();
    gateway_add_listener(rig->gateway, rig->local);
}

static void rig_close(Rig *rig)
{
    for (int i = 0; i < rig->link_count; i++)
        link_close(rig->links[i]);
    lossy_proxy_close(rig->proxy);
    gateway_close(rig->gateway);
}

static void run(Rig *rig, double seconds)
{
    for (int ms = 0; ms < seconds * 1000; ms += STEP_MS) {
        rig->now_s += STEP_MS / 1000.0;
        for (int i = 0; i < rig->link_count; i++)
            link_update(rig->links[i], rig->now_s);
        if (rig->proxy)
            lossy_proxy_update(rig->proxy, rig->now_s);
        gateway_poll(rig->gateway, rig->now_s);
        gateway_flush(rig->gateway);
    }
}

/* Returns once the link has joined or ended. */
static Link *join(Rig *rig, LinkOptions options)
{
    if (!options.address && rig->local)
        options.local = rig->local;
    else if (!options.address)
        options.address = rig->proxy ? lossy_proxy_address(rig->proxy)
                                     : scratch_text("127.0.0.1:%d", rig->address.port);
    options.identity = options.identity ? options.identity : &rig->player;
    options.name = options.name ? options.name : "Jameson";
    Link *link = link_open(&options, rig->now_s);
    rig->links[rig->link_count++] = link;
    while (link_state(link) == LINK_CONNECTING)
        run(rig, 0.02);
    return link;
}

static Link *join_through(Rig *rig, ProxyFaults faults)
{
    rig->proxy = lossy_proxy_open("127.0.0.1", rig->address.port, faults, 7);
    return join(rig, (LinkOptions){0});
}

static bool echoes(Rig *rig, Link *link, Channel channel)
{
    LinkPayload sent = {.size = PAYLOAD_BYTES_MAX, .bytes = "right on"}, received;
    link_send(link, channel, sent.bytes, sent.size);
    run(rig, 0.2);
    return link_receive(link, &received) && received.channel == channel &&
           received.size == sent.size && memcmp(received.bytes, sent.bytes, sent.size) == 0;
}

TEST(a_pilot_joins_talks_in_small_datagrams_and_quits)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    assert_false(gateway_busy(rig.gateway));
    Link *link = join_through(&rig, (ProxyFaults){.size_limit = PAYLOAD_BYTES_MAX + 30});
    assert_true(public_key_equal(link_server_key(link), &rig.identity.public_key));
    assert_true(public_key_equal(&rig.login.key, &rig.player.public_key));
    assert_string_equal(rig.login.name, "Jameson");
    assert_true(echoes(&rig, link, CHANNEL_UNRELIABLE));
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){.size_limit = LINK_MTU_BYTES});
    assert_true(echoes(&rig, link, CHANNEL_RELIABLE));
    assert_true(gateway_busy(rig.gateway));
    link_end(link, REFUSAL_QUIT);
    run(&rig, 0.1);
    assert_int_equal(rig.left, REFUSAL_QUIT);
    assert_false(gateway_busy(rig.gateway));
    rig_close(&rig);
}

TEST(each_refusal_reaches_the_player)
{
    Rig rig;
    rig_open_in_process(&rig, (GatewayOptions){.slots = 1, .password = "lave"});
    Identity other = identity_generate();
    assert_int_equal(link_refusal(join(&rig, (LinkOptions){0})), REFUSAL_PASSWORD);
    assert_int_equal(link_refusal(join(&rig, (LinkOptions){.password = "Lave"})), REFUSAL_PASSWORD);
    assert_int_equal(link_refusal(join(&rig, (LinkOptions){.name = " "})), REFUSAL_BAD_NAME);
    assert_contains(link_explanation(join(&rig, (LinkOptions){.address = "a b"})), "\"a b\"");
    Link *link = join(&rig, (LinkOptions){.password = "lave", .pinned_key = &other.public_key});
    assert_int_equal(link_refusal(link), REFUSAL_SERVER_KEY_CHANGED);
    assert_true(public_key_equal(link_server_key(link), &rig.identity.public_key));
    assert_null(rig.peer);

    gateway_set_password(rig.gateway, "");
    for (rig.verdict = REFUSAL_BANNED; rig.verdict <= REFUSAL_NO_SPECTATORS; rig.verdict++)
        assert_string_equal(link_explanation(join(&rig, (LinkOptions){0})),
                            refusal_message(rig.verdict));
    rig.verdict = REFUSAL_NONE;
    assert_int_equal(link_state(join(&rig, (LinkOptions){.spectate = true})), LINK_JOINED);
    assert_true(rig.login.spectate);
    assert_int_equal(link_refusal(join(&rig, (LinkOptions){.identity = &other})), REFUSAL_FULL);
    assert_int_equal(link_state(join(&rig, (LinkOptions){0})), LINK_JOINED); /* the same key */
    rig_close(&rig);
}

TEST(a_host_name_is_looked_up)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    const char *address = scratch_text(" witchspace://localhost:%d/", rig.address.port);
    Link *link =
        link_open(&(LinkOptions){.address = address, .identity = &rig.player, .name = "A"}, 0);
    while (link_state(link) == LINK_CONNECTING && gateway_counters(rig.gateway).packets_in == 0) {
        link_update(link, 0); /* the clock stands still while the resolver works */
        gateway_poll(rig.gateway, 0);
    }
    rig.links[rig.link_count++] = link;
    run(&rig, 1);
    assert_int_equal(link_state(link), LINK_JOINED);
    rig_close(&rig);
}

TEST(last_words_arrive_before_the_reason)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join_through(&rig, (ProxyFaults){.round_trip_ms = 100});
    gateway_send(rig.gateway, rig.peer, CHANNEL_RELIABLE, (const uint8_t *)"bye", 3);
    gateway_disconnect(rig.gateway, rig.peer, REFUSAL_KICKED);
    run(&rig, 1);
    LinkPayload received;
    assert_true(link_receive(link, &received));
    assert_memory_equal(received.bytes, "bye", 3);
    assert_int_equal(link_refusal(link), REFUSAL_KICKED);
    assert_int_equal(rig.left, REFUSAL_NONE);
    rig_close(&rig);
}

TEST(bad_datagrams_are_counted_while_a_pilot_carries_on)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join(&rig, (LinkOptions){0});
    RawSocket raw = raw_socket_open(rig.gateway);
    uint8_t bytes[5000] = {0};
    raw_socket_send(&raw, bytes, 0);
    raw_socket_send(&raw, bytes, 1);
    raw_socket_send(&raw, "\0\0\7\1\0\0\0\1\0\x09short", 15);
    raw_socket_send(&raw, bytes, LINK_MTU_BYTES + 1);
    raw_socket_send(&raw, bytes, sizeof bytes);
    raw_socket_send(&raw, bytes, 40);
    raw_socket_send(&raw, "\0\0\4\xff\0\0\0\0\0\0", 10); /* a stranger says the pilot's goodbye */
    assert_true(echoes(&rig, link, CHANNEL_UNRELIABLE));
    GatewayCounters counters = gateway_counters(rig.gateway);
    assert_int_equal(counters.truncated, 2);
    assert_int_equal(counters.oversized, 1); /* ENet itself drops the one of 5,000 bytes */
    assert_int_equal(counters.junk, 2);

    Rng rng = {3};
    for (int i = 0; i < 2000; i++) {
        for (int at = 0; at < 64; at++)
            bytes[at] = (uint8_t)rng_below(&rng, i % 2 ? 256 : 8);
        raw_socket_send(&raw, bytes, (size_t)rng_below(&rng, 64));
        if (i % 50 == 0)
            assert_true(echoes(&rig, link, CHANNEL_UNRELIABLE));
    }
    raw_socket_close(&raw);
    rig_close(&rig);
}

TEST(queries_are_limited_and_draw_no_more_than_they_bring)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){.limit_loopback = true});
    RawSocket raw = raw_socket_open(rig.gateway);
    raw_socket_send(&raw, "\xff\xff\xff\xffshort", 9);
    run(&rig, 1);
    assert_int_equal(gateway_counters(rig.gateway).bytes_out, 0);
    for (int i = 0; i < 50; i++)
        raw_socket_send(&raw, "\xff\xff\xff\xffpadded", 10);
    run(&rig, 1);
    assert_int_equal(gateway_counters(rig.gateway).bytes_out, 20 * 10);
    raw_socket_close(&raw);
    rig_close(&rig);
}

/* A client on ENet's defaults, such as a bot in another language. It connects, sends `hello` if
 * there is one, and waits to be refused. */
static Refusal refusal_of_bare_client(Rig *rig, size_t channels, const HandshakeMessage *hello)
{
    ENetHost *host = enet_host_create(NULL, 1, channels, 0, 0);
    RawSocket raw = {rig->gateway, &(UdpSocket){host->socket}, rig->now_s};
    ENetAddress server = address_to_enet(rig->address);
    ENetPeer *peer = enet_host_connect(host, &server, channels, raw_socket_fetch_ticket(&raw));
    ENetEvent event = {0};
    while (event.type != ENET_EVENT_TYPE_DISCONNECT) {
        run(rig, 0.02);
        if (enet_host_service(host, &event, 0) > 0 && event.type == ENET_EVENT_TYPE_CONNECT &&
            hello)
            enet_peer_send(
                peer, 0, enet_packet_create(hello->bytes, hello->size, ENET_PACKET_FLAG_RELIABLE));
    }
    enet_host_destroy(host);
    return (Refusal)event.data;
}

TEST(clients_that_do_not_log_in_lose_their_slots)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    HandshakeMessage newer, junk = {.bytes = "hi", .size = 2};
    handshake_hello(&(ClientHandshake){0}, 0, &newer);
    newer.bytes[1]++; /* the version, after the array's header */
    assert_int_equal(refusal_of_bare_client(&rig, CHANNEL_COUNT, &newer), REFUSAL_VERSION);
    assert_int_equal(refusal_of_bare_client(&rig, CHANNEL_COUNT, &junk), REFUSAL_BAD_MESSAGE);
    assert_int_equal(refusal_of_bare_client(&rig, CHANNEL_COUNT, NULL), REFUSAL_TOO_SLOW);
    assert_int_equal(refusal_of_bare_client(&rig, 1, NULL), REFUSAL_BAD_MESSAGE);
    RawSocket silent = raw_socket_open(rig.gateway);
    silent.now_s = rig.now_s;
    uint8_t connect[RAW_SOCKET_CONNECT_BYTES];
    raw_socket_make_connect(connect);
    raw_socket_put_ticket(connect, raw_socket_fetch_ticket(&silent));
    raw_socket_send(&silent, connect, sizeof connect);
    run(&rig, 10.2);
    assert_int_equal(gateway_counters(rig.gateway).half_open_resets, 1);
    assert_false(gateway_busy(rig.gateway));
    raw_socket_close(&silent);
    rig_close(&rig);
}

TEST(an_address_gets_few_guesses_and_few_slots)
{
    Rig rig;
    rig_open_in_process(
        &rig, (GatewayOptions){.password = "lave", .peers_per_address = 1, .limit_loopback = true});
    const LinkOptions right = {.password = "lave"};
    for (int i = 0; i < 6; i++) /* everybody's first try has no password, and is no guess */
        assert_int_equal(link_refusal(join(&rig, (LinkOptions){0})), REFUSAL_PASSWORD);
    for (int i = 0; i < 5; i++)
        assert_int_equal(link_refusal(join(&rig, (LinkOptions){.password = "diso"})),
                         REFUSAL_PASSWORD);
    assert_int_equal(link_refusal(join(&rig, right)), REFUSAL_TOO_MANY_ATTEMPTS);
    run(&rig, 10);
    assert_int_equal(link_state(join(&rig, right)), LINK_JOINED);
    assert_int_equal(link_refusal(join(&rig, right)), REFUSAL_TOO_MANY_ATTEMPTS);
    rig_close(&rig);
}

TEST(as_many_as_may_share_an_address_can_arrive_together)
{
    Rig rig;
    rig_open(&rig,
             (GatewayOptions){.slots = HALL, .peers_per_address = HALL, .limit_loopback = true});
    LinkOptions options = {.address = scratch_text("127.0.0.1:%d", rig.address.port),
                           .identity = &rig.player,
                           .name = "Jameson"};
    while (rig.link_count < HALL)
        rig.links[rig.link_count++] = link_open(&options, rig.now_s);
    run(&rig, 1);
    for (int i = 0; i < HALL; i++)
        assert_int_equal(link_state(rig.links[i]), LINK_JOINED);
    rig_close(&rig);
}

TEST(a_peer_that_floods_or_falls_behind_goes_alone)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){.peers_per_address = 1}); /* loopback is exempt */
    Link *quiet = join(&rig, (LinkOptions){0}), *loud = join(&rig, (LinkOptions){0});
    const uint8_t bytes[PAYLOAD_BYTES_MAX] = {0};
    for (int i = 0; i < 400; i++)
        link_send(loud, CHANNEL_RELIABLE, bytes, 1);
    run(&rig, 1);
    assert_int_equal(link_refusal(loud), REFUSAL_FLOOD);
    join(&rig, (LinkOptions){0});
    for (int i = 0; i < 1000; i++)
        gateway_send(rig.gateway, rig.peer, CHANNEL_RELIABLE, bytes, sizeof bytes);
    run(&rig, 4);
    assert_int_equal(rig.left, REFUSAL_TOO_SLOW);
    assert_true(echoes(&rig, quiet, CHANNEL_RELIABLE));
    rig_close(&rig);
}

TEST(a_dreadful_link_delivers_reliable_payloads_once_and_in_order)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join_through(&rig, (ProxyFaults){0});
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){400, 40, 20, 10, 10, LINK_MTU_BYTES, false});
    for (uint8_t i = 0; i < 200; i++) {
        link_send(link, CHANNEL_RELIABLE, &i, 1);
        link_send(link, CHANNEL_UNRELIABLE, &i, 1);
        run(&rig, 0.1);
    }
    run(&rig, 30);
    int counts[CHANNEL_COUNT] = {0};
    for (LinkPayload received; link_receive(link, &received); counts[received.channel]++)
        if (received.channel == CHANNEL_RELIABLE)
            assert_int_equal(received.bytes[0], counts[CHANNEL_RELIABLE]);
    assert_int_equal(counts[CHANNEL_RELIABLE], 200);
    assert_in_range(counts[CHANNEL_UNRELIABLE], 80, 170);
    rig_close(&rig);
}

/* The transport must drop what is late or doubled, or the gateway would take it for a forgery. */
TEST(unreliable_payloads_keep_their_order_whichever_way_they_are_read)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join_through(&rig, (ProxyFaults){0});
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){100, 40, 0, 20, 20, LINK_MTU_BYTES, false});
    for (uint8_t i = 0; i < 250; i++) {
        if (i % 3 == 0) /* which makes ENet read the whole datagram */
            link_send(link, CHANNEL_RELIABLE, &i, 1);
        link_send(link, CHANNEL_UNRELIABLE, &i, 1);
        run(&rig, 0.02);
    }
    run(&rig, 1);
    int count = 0;
    for (LinkPayload received; link_receive(link, &received);)
        count += received.channel == CHANNEL_UNRELIABLE;
    assert_in_range(count, 50, 250);
    assert_int_equal(gateway_counters(rig.gateway).bad_seal, 0);
    rig_close(&rig);
}

TEST(pings_share_the_datagrams_of_a_steady_stream)
{
    enum {
        SECONDS = 10,
        PACKETS = SECONDS * 1000 / STEP_MS,
        ACKNOWLEDGEMENTS_MAX = SECONDS * 5 / 2
    };
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join(&rig, (LinkOptions){0});
    run(&rig, 0.1);
    GatewayCounters before = gateway_counters(rig.gateway);
    for (int i = 0; i < PACKETS; i++) {
        rig.now_s += STEP_MS / 1000.0;
        link_update(link, rig.now_s);
        link_send(link, CHANNEL_UNRELIABLE, (const uint8_t *)"x", 1);
        link_flush(link);
        gateway_poll(rig.gateway, rig.now_s);
        gateway_flush(rig.gateway);
    }
    GatewayCounters after = gateway_counters(rig.gateway);
    assert_in_range(after.packets_in - before.packets_in, PACKETS, PACKETS + ACKNOWLEDGEMENTS_MAX);
    assert_in_range(after.packets_out - before.packets_out, PACKETS,
                    PACKETS + ACKNOWLEDGEMENTS_MAX);
    rig_close(&rig);
}

TEST(more_unreliable_payloads_than_one_batch_holds_all_arrive_in_order)
{
    enum { COUNT = 200 };
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join(&rig, (LinkOptions){0});
    run(&rig, 0.1);
    for (int i = 0; i < COUNT; i++) {
        uint8_t payload[PAYLOAD_BYTES_MAX] = {(uint8_t)i};
        gateway_send(rig.gateway, rig.peer, CHANNEL_UNRELIABLE, payload,
                     i < 160 ? 1 : sizeof payload);
    }
    gateway_flush(rig.gateway);
    run(&rig, 0.1);
    int count = 0;
    for (LinkPayload received; link_receive(link, &received); count++)
        assert_int_equal(received.bytes[0], count);
    assert_int_equal(count, COUNT);
    rig_close(&rig);
}

TEST(a_link_outlives_a_new_port_and_a_gap_but_not_a_long_silence)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join_through(&rig, (ProxyFaults){0});
    assert_true(lossy_proxy_change_source_port(rig.proxy));
    assert_true(echoes(&rig, link, CHANNEL_UNRELIABLE));
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){.blackout = true});
    run(&rig, 10);
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){0});
    run(&rig, 2);
    assert_true(echoes(&rig, link, CHANNEL_RELIABLE));
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){.blackout = true});
    run(&rig, 18);
    assert_int_equal(link_refusal(link), REFUSAL_LINK_LOST);
    assert_int_equal(rig.left, REFUSAL_LINK_LOST);
    assert_contains(link_explanation(join(&rig, (LinkOptions){0})), "No answer from 127.0.0.1:");
    rig_close(&rig);
}

TEST(unreliable_payloads_flow_on_when_their_sequence_number_wraps)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Link *link = join(&rig, (LinkOptions){0});
    int received = 0;
    for (int second = 0; second < 700; second++) {
        for (int i = 0; i < 100; i++)
            link_send(link, CHANNEL_UNRELIABLE, (const uint8_t *)"x", 1);
        rig.now_s += 1;
        run(&rig, 0.04);
        for (LinkPayload payload; link_receive(link, &payload);)
            received++;
    }
    assert_in_range(received, 69000, 70000);
    rig_close(&rig);
}

TEST(a_port_in_use_is_explained)
{
    Rig rig;
    rig_open(&rig, (GatewayOptions){0});
    Gateway *second =
        gateway_open(&(GatewayOptions){.identity = &rig.identity, .slots = 1}, &(Error){0});
    Error error;
    assert_false(gateway_listen_udp(second, "127.0.0.1", rig.address.port, &error));
    gateway_close(second);
    assert_contains(error.text, "another server");
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pilot_joins_talks_in_small_datagrams_and_quits),
        cmocka_unit_test(each_refusal_reaches_the_player),
        cmocka_unit_test(a_host_name_is_looked_up),
        cmocka_unit_test(last_words_arrive_before_the_reason),
        cmocka_unit_test(bad_datagrams_are_counted_while_a_pilot_carries_on),
        cmocka_unit_test(queries_are_limited_and_draw_no_more_than_they_bring),
        cmocka_unit_test(clients_that_do_not_log_in_lose_their_slots),
        cmocka_unit_test(an_address_gets_few_guesses_and_few_slots),
        cmocka_unit_test(as_many_as_may_share_an_address_can_arrive_together),
        cmocka_unit_test(a_peer_that_floods_or_falls_behind_goes_alone),
        cmocka_unit_test(a_dreadful_link_delivers_reliable_payloads_once_and_in_order),
        cmocka_unit_test(unreliable_payloads_keep_their_order_whichever_way_they_are_read),
        cmocka_unit_test(pings_share_the_datagrams_of_a_steady_stream),
        cmocka_unit_test(more_unreliable_payloads_than_one_batch_holds_all_arrive_in_order),
        cmocka_unit_test(a_link_outlives_a_new_port_and_a_gap_but_not_a_long_silence),
        cmocka_unit_test(unreliable_payloads_flow_on_when_their_sequence_number_wraps),
        cmocka_unit_test(a_port_in_use_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
