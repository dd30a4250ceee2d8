/* Unwelcome traffic at a real gateway on loopback, with the limits on an address switched on. */
#include "tests/support/check.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "proto/link/handshake.h"
#include "proto/transport/udp.h"
#include "tests/support/raw_client.h"
#include "tests/support/raw_socket.h"

enum { ROUNDS_MAX = 100000 };

typedef struct {
    Identity identity;
    Gateway *gateway;
    RawSocket raw_socket;
    int payloads, origin;
} Rig;

static Refusal on_login(void *context, Peer *peer, UNUSED const Login *login)
{
    Rig *rig = context;
    rig->origin = peer_origin(rig->gateway, peer);
    return REFUSAL_NONE;
}

static void on_payload(void *context, UNUSED Peer *peer, UNUSED Channel channel,
                       UNUSED const uint8_t *bytes, UNUSED size_t size)
{
    ((Rig *)context)->payloads++;
}

static void rig_open(Rig *rig, bool limited, int peers_per_address)
{
    *rig = (Rig){.identity = identity_generate()};
    GatewayOptions options = {.identity = &rig->identity,
                              .slots = 1,
                              .peers_per_address = peers_per_address,
                              .limit_loopback = limited,
                              .handlers = {on_login, on_payload, NULL, NULL, rig}};
    rig->gateway = loopback_gateway_open(&options);
    rig->raw_socket = raw_socket_open(rig->gateway);
}

static void rig_close(Rig *rig)
{
    raw_socket_close(&rig->raw_socket);
    gateway_close(rig->gateway);
}

static void knock(RawSocket *raw_socket, uint32_t ticket)
{
    uint8_t connect[RAW_SOCKET_CONNECT_BYTES];
    raw_socket_make_connect(connect);
    raw_socket_put_ticket(connect, ticket);
    raw_socket_send(raw_socket, connect, sizeof connect);
    raw_socket_wait(raw_socket, 0);
}

/* A client that follows the protocol only as far as a test makes it. */
typedef struct {
    RawClient raw;
    ClientHandshake handshake;
} Caller;

static void exchange(Rig *rig, Caller *caller, int round)
{
    assert_true(round < ROUNDS_MAX);
    transport_flush(caller->raw.transport);
    raw_socket_wait(&rig->raw_socket, 0);
    transport_poll(caller->raw.transport, rig->raw_socket.now_s);
}

static QueuedPacket *await_packet(Rig *rig, Caller *caller)
{
    for (int round = 0; !caller->raw.inbox.first; round++)
        exchange(rig, caller, round);
    return packet_queue_pop(&caller->raw.inbox);
}

static Caller *call(Rig *rig)
{
    Caller *caller = allocate(1, sizeof *caller);
    raw_client_start(&caller->raw, udp_connect(loopback_gateway_address(rig->gateway)));
    transport_poll(caller->raw.transport, rig->raw_socket.now_s);
    for (int round = 0; !caller->raw.connected; round++)
        exchange(rig, caller, round);
    return caller;
}

static void hang_up(Caller *caller)
{
    raw_client_close(&caller->raw);
    free(caller);
}

static void say_hello(Caller *caller)
{
    HandshakeMessage hello;
    handshake_hello(&caller->handshake, 0, &hello);
    raw_client_send(&caller->raw, CHANNEL_RELIABLE, hello.bytes, hello.size);
}

static void finish_login(Rig *rig, Caller *caller)
{
    say_hello(caller);
    QueuedPacket *packet = await_packet(rig, caller);
    HandshakeMessage challenge, login;
    assert_true(handshake_message_from(&challenge, packet->bytes, packet->size));
    free(packet);
    Credentials credentials = {.identity = identity_generate(), .name = "Mallory"};
    assert_int_equal(handshake_login(&caller->handshake, &credentials, &challenge, &login), 0);
    raw_client_send(&caller->raw, CHANNEL_RELIABLE, login.bytes, login.size);
    free(await_packet(rig, caller));
}

static Caller *log_in(Rig *rig)
{
    Caller *caller = call(rig);
    finish_login(rig, caller);
    return caller;
}

static void send_sealed(Rig *rig, Caller *caller, Channel channel, const uint8_t *bytes,
                        size_t size)
{
    raw_client_send(&caller->raw, channel, bytes, size);
    raw_socket_wait(&rig->raw_socket, 0);
}

TEST(forged_connects_hold_nothing_spend_nothing_and_draw_less_than_they_bring)
{
    Rig rig;
    rig_open(&rig, true, 0);
    for (uint32_t i = 0; i < 5000; i++)
        knock(&rig.raw_socket, i);
    assert_false(gateway_busy(rig.gateway));
    hang_up(log_in(&rig)); /* from the address that was forged */
    rig_close(&rig);

    rig_open(&rig, true, 0);
    knock(&rig.raw_socket, UINT32_MAX);
    for (int i = 0; i < 400; i++)
        raw_socket_wait(&rig.raw_socket, 0.1);
    assert_int_equal(gateway_counters(rig.gateway).packets_out, 1);
    assert_in_range(gateway_counters(rig.gateway).bytes_out, 1, RAW_SOCKET_CONNECT_BYTES);
    rig_close(&rig);
}

TEST(a_ticket_is_good_for_one_port_and_under_a_minute)
{
    Rig rig;
    rig_open(&rig, true, 0);
    uint32_t ticket = raw_socket_fetch_ticket(&rig.raw_socket);
    RawSocket thief = raw_socket_open(rig.gateway);
    knock(&thief, ticket);
    raw_socket_close(&thief);
    assert_false(gateway_busy(rig.gateway));
    raw_socket_wait(&rig.raw_socket, 50);
    knock(&rig.raw_socket, ticket);
    assert_true(gateway_busy(rig.gateway));
    raw_socket_wait(&rig.raw_socket, 11);
    knock(&rig.raw_socket, ticket);
    assert_false(gateway_busy(rig.gateway));
    rig_close(&rig);
}

static void knock_from_new_ports(Rig *rig, int count, double now_s)
{
    RawSocket raw_sockets[100];
    for (int i = 0; i < count; i++) {
        raw_sockets[i] = raw_socket_open(rig->gateway);
        raw_sockets[i].now_s = now_s;
        knock(&raw_sockets[i], raw_socket_fetch_ticket(&raw_sockets[i]));
    }
    for (int i = 0; i < count; i++)
        raw_socket_close(&raw_sockets[i]);
}

TEST(an_address_makes_twenty_connects_and_then_two_a_second)
{
    Rig rig;
    rig_open(&rig, true, 0);
    for (int second = 0; second < 2; second++) {
        knock_from_new_ports(&rig, 100, second);
        assert_int_equal(gateway_counters(rig.gateway).rate_limited, second ? 80 + 98 : 80);
    }
    raw_socket_wait(&rig.raw_socket, 11);
    assert_false(gateway_busy(rig.gateway));
    rig_close(&rig);
}

TEST(an_address_holds_few_slots_half_open)
{
    Rig rig;
    rig_open(&rig, true, 8);
    knock_from_new_ports(&rig, 20, 0);
    raw_socket_wait(&rig.raw_socket, 11);
    assert_int_equal(gateway_counters(rig.gateway).half_open_resets, 8 + 4);
    rig_close(&rig);
}

/* Each takes as many slots as it is allowed, and says no more. */
static void squat(Rig *rig, int first, int addresses, int slots_each)
{
    for (int i = 0; i < addresses * slots_each; i++) {
        RawSocket squatter = raw_socket_open_from(rig->gateway, first + i / slots_each);
        squatter.now_s = rig->raw_socket.now_s;
        knock(&squatter, raw_socket_fetch_ticket(&squatter));
        raw_socket_close(&squatter);
    }
}

/* Wine sends from 127.0.0.1, whichever loopback address a socket is bound to. */
static bool loopback_keeps_its_addresses(void)
{
    RawSocket sender = raw_socket_open_from(NULL, 1), receiver = raw_socket_open(NULL);
    Address from = {0};
    uint8_t byte = 0;
    size_t size;
    assert_true(udp_socket_send(sender.socket, udp_socket_address(receiver.socket), &byte, 1));
    for (int round = 0; udp_socket_receive(receiver.socket, &from, &byte, 1, &size) != UDP_RECEIVED;
         round++)
        assert_true(round < ROUNDS_MAX);
    raw_socket_close(&sender);
    raw_socket_close(&receiver);
    return !ip_equal(from.ip, ip_loopback());
}

TEST(addresses_that_never_finish_logging_in_keep_nobody_out)
{
    if (!loopback_keeps_its_addresses())
        skip();
    Rig rig;
    rig_open(&rig, true, 8);
    squat(&rig, 1, 20, 12);
    raw_socket_wait(&rig.raw_socket, 1);
    Caller *caller = call(&rig);
    squat(&rig, 21, 20, 12); /* nor do later ones push out somebody who is halfway */
    finish_login(&rig, caller);
    assert_int_equal(gateway_counters(rig.gateway).admitted, 1);

    raw_socket_wait(&rig.raw_socket, 1);
    squat(&rig, 41, 200, 1);
    uint8_t sealed[1 + SEAL_OVERHEAD_BYTES];
    seal_encrypt(&caller->handshake.seal, CHANNEL_RELIABLE, (const uint8_t *)"a", 1, sealed);
    send_sealed(&rig, caller, CHANNEL_RELIABLE, sealed, sizeof sealed);
    assert_int_equal(rig.payloads, 1);
    hang_up(caller);
    rig_close(&rig);
}

TEST(handshakes_are_rationed_and_half_finished_ones_are_dropped)
{
    enum { CALLERS = 60 };
    const struct {
        double wait_s;
        int answers;
    } turns[] = {{0, 48}, {0, 0}, {0.0055, 5}, {0.1, CALLERS - 53}};
    Rig rig;
    rig_open(&rig, false, 0);
    Caller *callers[CALLERS];
    for (int i = 0; i < CALLERS; i++)
        callers[i] = call(&rig);
    for (int i = 0; i < CALLERS; i++)
        say_hello(callers[i]);
    for (int turn = 0; turn < COUNT_OF(turns); turn++) {
        raw_socket_wait(&rig.raw_socket, turns[turn].wait_s);
        int answered = 0;
        for (int i = 0; i < CALLERS; i++) {
            transport_poll(callers[i]->raw.transport, rig.raw_socket.now_s);
            answered += callers[i]->raw.inbox.count;
            packet_queue_clear(&callers[i]->raw.inbox);
        }
        assert_int_equal(answered, turns[turn].answers);
    }
    raw_socket_wait(&rig.raw_socket, 10.1);
    raw_socket_wait(&rig.raw_socket, 3.1);
    assert_int_equal(gateway_counters(rig.gateway).refused, CALLERS);
    assert_false(gateway_busy(rig.gateway));
    for (int i = 0; i < CALLERS; i++)
        hang_up(callers[i]);
    rig_close(&rig);
}

TEST(a_packet_that_is_replayed_damaged_or_moved_to_the_other_channel_is_only_counted)
{
    Rig rig;
    rig_open(&rig, false, 0);
    Caller *caller = log_in(&rig);
    uint8_t sealed[1 + SEAL_OVERHEAD_BYTES];
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        seal_encrypt(&caller->handshake.seal, channel, (const uint8_t *)"x", 1, sealed);
        send_sealed(&rig, caller, !channel, sealed, sizeof sealed);
        send_sealed(&rig, caller, channel, sealed, sizeof sealed - 1);
        assert_int_equal(rig.payloads, channel);
        send_sealed(&rig, caller, channel, sealed, sizeof sealed);
        send_sealed(&rig, caller, channel, sealed, sizeof sealed);
        assert_int_equal(rig.payloads, channel + 1);
    }
    assert_int_equal(gateway_counters(rig.gateway).bad_seal, 6);
    hang_up(caller);
    rig_close(&rig);
}

TEST(only_an_address_with_limits_has_an_origin)
{
    for (int limited = 0; limited < 2; limited++) {
        Rig rig;
        rig_open(&rig, limited, 0);
        hang_up(log_in(&rig));
        assert_int_equal(rig.origin > 0, limited);
        rig_close(&rig);
    }
}

TEST(the_socket_buffers_are_reported_as_granted)
{
    Rig rig;
    rig_open(&rig, false, 0);
    udp_socket_request_buffers(gateway_socket(rig.gateway), 10000);
    assert_int_equal(gateway_buffer_bytes(rig.gateway), 10000);
    rig_close(&rig);
}

TEST(every_refusal_has_words_of_its_own)
{
    for (Refusal a = REFUSAL_VERSION; a < REFUSAL_COUNT; a++)
        for (Refusal b = REFUSAL_NONE; b < a; b++)
            assert_string_not_equal(refusal_message(a), refusal_message(b));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forged_connects_hold_nothing_spend_nothing_and_draw_less_than_they_bring),
        cmocka_unit_test(a_ticket_is_good_for_one_port_and_under_a_minute),
        cmocka_unit_test(an_address_makes_twenty_connects_and_then_two_a_second),
        cmocka_unit_test(an_address_holds_few_slots_half_open),
        cmocka_unit_test(addresses_that_never_finish_logging_in_keep_nobody_out),
        cmocka_unit_test(handshakes_are_rationed_and_half_finished_ones_are_dropped),
        cmocka_unit_test(
            a_packet_that_is_replayed_damaged_or_moved_to_the_other_channel_is_only_counted),
        cmocka_unit_test(only_an_address_with_limits_has_an_origin),
        cmocka_unit_test(the_socket_buffers_are_reported_as_granted),
        cmocka_unit_test(every_refusal_has_words_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
