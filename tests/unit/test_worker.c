#include "common/platform/worker.h"

#include <stdatomic.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "tests/support/check.h"

enum { FOREVER_MS = 60 * 1000 };

typedef struct {
    atomic_bool open;
    atomic_int passed;
} Gate;

static void pass_gate(void *context)
{
    Gate *gate = context;
    while (!gate->open)
        sleep_ms(1);
    gate->passed++;
}

TEST(a_worker_is_busy_until_its_job_returns_and_closing_waits_for_the_last_one)
{
    Gate gate = {0};
    Worker *worker = worker_open(&(Error){0});
    assert_false(worker_busy(worker));
    worker_run(worker, pass_gate, &gate);
    assert_false(worker_wait(worker, 1));
    assert_true(worker_busy(worker));
    gate.open = true;
    assert_true(worker_wait(worker, FOREVER_MS));
    assert_int_equal(gate.passed, 1);

    worker_run(worker, pass_gate, &gate);
    worker_close(worker);
    assert_int_equal(gate.passed, 2);
}

TEST(abandoning_a_worker_does_not_wait_and_its_job_still_finishes)
{
    static Gate gate;
    Worker *worker = worker_open(&(Error){0});
    worker_run(worker, pass_gate, &gate);
    worker_abandon(worker, allocate(1, 1));
    assert_int_equal(gate.passed, 0);
    gate.open = true;
    for (int waited_ms = 0; gate.passed == 0; waited_ms++) {
        assert_true(waited_ms < FOREVER_MS);
        sleep_ms(1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_is_busy_until_its_job_returns_and_closing_waits_for_the_last_one),
        cmocka_unit_test(abandoning_a_worker_does_not_wait_and_its_job_still_finishes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
