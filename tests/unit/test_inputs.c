/* From the client's input log, through input packets, to the server's one input a tick. */
#include "tests/support/check.h"

#include "client/net/input_log.h"
#include "common/base/rng.h"
#include "proto/codec/limits.h"
#include "server/core/input_queue.h"

static bool deliver(InputLog *log, InputQueue *queue, Tick now, bool acknowledged)
{
    InputPacket sent = {.who = SLOT_NONE}, got;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    input_log_fill_packet(log, &sent, 0);
    assert_true(input_packet_decode(&got, bytes, input_packet_encode(&sent, bytes, sizeof bytes)));
    bool taken = input_queue_add(queue, &got, now);
    if (taken && acknowledged)
        input_log_acknowledge(log, got.number);
    return taken;
}

TEST(inputs_that_come_in_time_are_applied_on_their_own_ticks)
{
    enum { LEAD = 5 };
    Rng rng = {1};
    InputLog log = {0};
    InputQueue queue = {0};
    Tick start = ((Tick)1 << 32) - 500;
    input_log_restart(&log, start);
    Input hands = {0};
    for (Tick tick = start + 1; tick < start + 2000; tick++) {
        if (rng_chance(&rng, 60)) {
            hands = (Input){.held = (uint16_t)rng_below(&rng, 1 << HELD_BITS)};
            hands.view = (View)rng_below(&rng, VIEW_COUNT);
            hands.roll_axis = (int8_t)(hands.held & HELD_STICK ? rng_between(&rng, -127, 127) : 0);
        }
        hands.pressed = (uint16_t)(rng_chance(&rng, 40) ? rng_below(&rng, 1 << PRESS_BITS) : 0);
        input_log_add(&log, hands);
        if (tick % 2 == 0)
            deliver(&log, &queue, tick - LEAD, rng_chance(&rng, 64));
        if (tick - LEAD > start) {
            Input applied = input_queue_take(&queue, tick - LEAD);
            assert_true(input_equal(&applied, input_log_at(&log, tick - LEAD)));
        }
    }
}

TEST(however_many_packets_are_lost_each_press_acts_exactly_once)
{
    Rng rng = {2};
    InputLog log = {0};
    InputQueue queue = {0};
    input_log_restart(&log, 0);
    int pressed = 0, acted = 0;
    for (Tick tick = 1; tick < 20000; tick++) {
        bool press = tick < 19000 && rng_chance(&rng, 30);
        pressed += press;
        input_log_add(&log, (Input){.pressed = press ? PRESS_ECM : 0});
        if (tick % 2 == 0 && rng_chance(&rng, 100))
            deliver(&log, &queue, tick, rng_chance(&rng, 100));
        acted += input_queue_take(&queue, tick).pressed == PRESS_ECM;
    }
    assert_true(pressed > 1000);
    assert_int_equal(acted, pressed);
}

TEST(a_tap_that_comes_late_still_gets_one_tick)
{
    InputLog log = {0};
    InputQueue queue = {0};
    input_log_restart(&log, 0);
    input_log_add(&log, (Input){.held = HELD_FIRE});
    input_log_add(&log, (Input){0});
    deliver(&log, &queue, 10, true);
    assert_int_equal(input_queue_take(&queue, 10).held, HELD_FIRE);
    assert_int_equal(input_queue_take(&queue, 11).held, 0);
}

TEST(a_silent_client_keeps_its_keys_briefly_and_then_lets_go)
{
    InputLog log = {0};
    InputQueue queue = {0};
    input_log_restart(&log, 0);
    input_log_add(&log, (Input){.held = HELD_DIVE});
    deliver(&log, &queue, 1, true);
    assert_int_equal(input_queue_take(&queue, 20).held, HELD_DIVE);
    assert_int_equal(input_queue_take(&queue, 60).held, 0);
}

TEST(a_packet_from_the_far_future_is_not_taken)
{
    InputLog log = {0};
    InputQueue queue = {0};
    input_log_restart(&log, 5000);
    input_log_add(&log, (Input){.held = HELD_FIRE});
    assert_false(deliver(&log, &queue, 1, true));
    assert_int_equal(input_queue_take(&queue, 5001).held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_that_come_in_time_are_applied_on_their_own_ticks),
        cmocka_unit_test(however_many_packets_are_lost_each_press_acts_exactly_once),
        cmocka_unit_test(a_tap_that_comes_late_still_gets_one_tick),
        cmocka_unit_test(a_silent_client_keeps_its_keys_briefly_and_then_lets_go),
        cmocka_unit_test(a_packet_from_the_far_future_is_not_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
