#include "tests/support/check.h"

#include "common/base/rng.h"
#include "server/instance/pace.h"

static const uint64_t SECOND_NS = NS_PER_SECOND;

TEST(late_timers_add_up_to_no_drift_even_after_years)
{
    const uint64_t years_s = 100000000; /* past 2^32 ticks */
    Pace pace = {.passed = (Tick)years_s * TICKS_PER_SECOND};
    Rng rng = {1};
    uint64_t now_ns = years_s * SECOND_NS, end_ns = now_ns + 3600 * SECOND_NS;
    int ticks = 0;
    while (now_ns < end_ns) {
        ticks += pace_take_due(&pace, now_ns);
        now_ns += pace_wait_ms(&pace, 1, now_ns) * NS_PER_MS + rng_below(&rng, 3 * NS_PER_MS);
    }
    assert_int_equal(ticks, 3600 * TICKS_PER_SECOND);
    assert_int_equal(pace.ticks_skipped, 0);
}

TEST(a_stall_is_made_up_for_only_in_part)
{
    Pace pace = {0};
    assert_int_equal(pace_take_due(&pace, 10 * SECOND_NS), CATCH_UP_TICKS_MAX);
    assert_int_equal(pace.ticks_skipped, 10 * TICKS_PER_SECOND + 1 - CATCH_UP_TICKS_MAX);
    assert_int_equal(pace_take_due(&pace, 10 * SECOND_NS), 0);
    assert_int_equal(pace_wait_ms(&pace, 1, 20 * SECOND_NS), 1);
}

TEST(a_rest_is_not_made_up_for_and_waking_often_runs_no_faster)
{
    Pace pace = {0};
    int ticks = 0;
    for (uint64_t now_ns = 50 * SECOND_NS; now_ns < 51 * SECOND_NS; now_ns += NS_PER_MS) {
        pace_resume(&pace, now_ns);
        ticks += pace_take_due(&pace, now_ns);
    }
    assert_in_range(ticks, TICKS_PER_SECOND - 2, TICKS_PER_SECOND);
    assert_int_equal(pace.ticks_skipped, 0);
}

TEST(tick_times_cover_only_recent_ticks)
{
    Pace pace = {0};
    assert_near(pace_percentile_seconds(&pace, 50), 0, 0);
    pace_record(&pace, SECOND_NS);
    for (uint64_t ms = PACE_RECENT_TICKS; ms > 0; ms--)
        pace_record(&pace, ms * NS_PER_MS);
    assert_near(pace_percentile_seconds(&pace, 50), 0.3, 1e-9);
    assert_near(pace_percentile_seconds(&pace, 100), 0.6, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_timers_add_up_to_no_drift_even_after_years),
        cmocka_unit_test(a_stall_is_made_up_for_only_in_part),
        cmocka_unit_test(a_rest_is_not_made_up_for_and_waking_often_runs_no_faster),
        cmocka_unit_test(tick_times_cover_only_recent_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
