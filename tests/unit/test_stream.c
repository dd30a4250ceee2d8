/* A listener's stream, on a carrier that the test plays the other end of. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/transport/stream.h"
#include "proto/transport/stream_record.h"

typedef struct {
    Transport *transport;
    TransportConnection *connection;
    double now_s;
    bool refusing, hung_up;
    size_t backlog_bytes;
    int messages, records[RECORD_CLOSE + 1], received;
    uint8_t ping[RECORD_STAMP_BYTES];
    Refusal told, closed;
} Rig;

static void on_write(void *context, const uint8_t *bytes, size_t size)
{
    Rig *rig = context;
    rig->messages++;
    assert_true(size <= STREAM_MESSAGE_BYTES_MAX);
    for (StreamRecord record; stream_record_read(&record, &bytes, &size);) {
        rig->records[record.kind]++;
        if (record.kind == RECORD_PING)
            memcpy(rig->ping, record.body, sizeof rig->ping);
        if (record.kind == RECORD_CLOSE)
            rig->told = record.body[0];
    }
    assert_int_equal(size, 0);
}

static size_t backlog(void *rig)
{
    return ((Rig *)rig)->backlog_bytes;
}

static void on_hang_up(void *rig)
{
    ((Rig *)rig)->hung_up = true;
}

static bool on_admit(void *rig, UNUSED Address from, UNUSED Via via)
{
    return !((Rig *)rig)->refusing;
}

static void ignore(UNUSED void *context, UNUSED TransportConnection *connection)
{
}

static void on_received(void *rig, UNUSED TransportConnection *connection, UNUSED Channel channel,
                        UNUSED const uint8_t *bytes, UNUSED size_t size)
{
    ((Rig *)rig)->received++;
}

static void on_closed(void *rig, UNUSED TransportConnection *connection, Refusal why)
{
    ((Rig *)rig)->closed = why;
}

static void run(Rig *rig, double seconds)
{
    rig->now_s += seconds;
    transport_poll(rig->transport, rig->now_s);
    transport_flush(rig->transport);
}

static void rig_open(Rig *rig, bool refusing)
{
    *rig =
        (Rig){.transport = stream_transport_open("test", (StreamHooks){0}), .refusing = refusing};
    rig->transport->handlers =
        (TransportHandlers){on_admit, ignore, ignore, on_received, on_closed, .context = rig};
    rig->connection = stream_accept(rig->transport, (Address){.ip = ip_loopback()}, VIA_DIRECT,
                                    (Carrier){on_write, backlog, on_hang_up, rig});
    run(rig, 1000);
}

static void receive_stamp(Rig *rig, RecordKind kind)
{
    uint8_t message[RECORD_HEADER_BYTES + RECORD_STAMP_BYTES];
    stream_record_write((StreamRecord){kind, rig->ping, sizeof rig->ping}, message);
    stream_receive(rig->connection, message, sizeof message);
}

static void send_one_of_each(Rig *rig)
{
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++)
        transport_send(rig->connection, channel, (const uint8_t *)"x", 1);
    transport_flush(rig->transport);
}

TEST(an_unreliable_packet_is_dropped_rather_than_sent_late)
{
    Rig rig;
    rig_open(&rig, false);
    receive_stamp(&rig, RECORD_PONG);
    run(&rig, 0.15);
    assert_int_equal(transport_round_trip_ms(rig.connection), 150);
    rig.messages = 0;
    send_one_of_each(&rig);
    assert_int_equal(rig.messages, 1);

    rig.backlog_bytes = 1;
    send_one_of_each(&rig);
    rig.backlog_bytes = 0;
    run(&rig, 0.5);
    run(&rig, 1.2); /* that sent a ping, and now it is late */
    send_one_of_each(&rig);
    assert_int_equal(rig.records[RECORD_RELIABLE], 3);
    assert_int_equal(rig.records[RECORD_UNRELIABLE], 1);

    receive_stamp(&rig, RECORD_PONG);
    run(&rig, 0);
    send_one_of_each(&rig);
    assert_int_equal(rig.records[RECORD_UNRELIABLE], 2);
    transport_close(rig.transport);
}

TEST(an_end_that_answers_no_ping_is_lost_after_fifteen_seconds)
{
    Rig rig;
    rig_open(&rig, false);
    run(&rig, 14.9);
    assert_false(rig.hung_up);
    run(&rig, 0.2);
    assert_true(rig.hung_up);
    assert_int_equal(rig.closed, REFUSAL_LINK_LOST);
    transport_close(rig.transport);
}

TEST(pings_are_answered_at_the_agreed_rate_and_a_flood_of_them_ends_the_link)
{
    enum { AGREED = 100, FLOOD = 1000 };
    Rig rig;
    rig_open(&rig, false);
    for (int i = 0; i < AGREED; i++) {
        receive_stamp(&rig, RECORD_PONG);
        receive_stamp(&rig, RECORD_PING);
        run(&rig, 0.5);
    }
    assert_int_equal(rig.records[RECORD_PONG], AGREED);
    assert_false(rig.hung_up);

    for (int i = 0; i < FLOOD; i++)
        receive_stamp(&rig, RECORD_PING);
    run(&rig, 0.1);
    assert_true(rig.records[RECORD_PONG] <= AGREED + 20);
    assert_int_equal(rig.closed, REFUSAL_FLOOD);
    transport_close(rig.transport);
}

TEST(each_way_of_ending_has_its_reason)
{
    static const uint8_t OVERSIZED[STREAM_MESSAGE_BYTES_MAX + 1];
    const struct {
        const void *bytes;
        size_t size;
        int received;
        Refusal told, closed;
    } cases[] = {
        {"\0\0\1a\x63\0\2??\1\0\1b", 13, 2, REFUSAL_NONE,
         REFUSAL_NONE}, /* a kind from the future */
        {"\0\0\1a\4\0\1\x12\0\0\1b", 12, 1, REFUSAL_NONE, REFUSAL_QUIT},
        {"\0\0\1a\0\0\2b", 8, 1, REFUSAL_BAD_MESSAGE, REFUSAL_BAD_MESSAGE},
        {"\2\0\1a", 4, 0, REFUSAL_BAD_MESSAGE, REFUSAL_BAD_MESSAGE},
        {OVERSIZED, sizeof OVERSIZED, 0, REFUSAL_FLOOD, REFUSAL_FLOOD},
    };
    Rig rig;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        rig_open(&rig, false);
        stream_receive(rig.connection, cases[i].bytes, cases[i].size);
        run(&rig, 0.1);
        assert_int_equal(rig.received, cases[i].received);
        assert_int_equal(rig.told, cases[i].told);
        assert_int_equal(rig.closed, cases[i].closed);
        transport_close(rig.transport);
    }
    rig_open(&rig, true);
    assert_int_equal(rig.told, REFUSAL_TOO_MANY_ATTEMPTS);
    assert_int_equal(rig.closed, REFUSAL_NONE);
    transport_close(rig.transport);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unreliable_packet_is_dropped_rather_than_sent_late),
        cmocka_unit_test(an_end_that_answers_no_ping_is_lost_after_fifteen_seconds),
        cmocka_unit_test(pings_are_answered_at_the_agreed_rate_and_a_flood_of_them_ends_the_link),
        cmocka_unit_test(each_way_of_ending_has_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
