/* The short form of bench_soak. */
#include "tests/support/check.h"

#include "tests/support/soak.h"

TEST(a_busy_universe_keeps_its_shape_and_its_size)
{
    Soak *soak = soak_create(4, 1);
    SoakStats early = soak_run(soak, 8), late = soak_run(soak, 8);
    assert_true(late.deals > early.deals && late.dockings > early.dockings);
    assert_true(late.heap.rest_bytes <= early.heap.rest_bytes + early.heap.rest_bytes / 2);
    assert_near(late.worst_skew, 0, 1e-9);
    assert_near(late.worst_drift, 0, 1e-3);
    soak_destroy(soak);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_universe_keeps_its_shape_and_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
