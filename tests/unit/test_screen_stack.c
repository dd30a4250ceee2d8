/* The stack of open screens, and the toast that is drawn over them. */
#include "client/screens/core/context.h"
#include "client/screens/start/start.h"
#include "common/base/util.h"
#include "tests/support/check.h"

typedef struct {
    int opens, closes;
} Counts;

static void count_open(UNUSED ScreenContext *context, void *state)
{
    ((Counts *)state)->opens++;
}

static void count_close(UNUSED ScreenContext *context, void *state)
{
    ((Counts *)state)->closes++;
}

static const Screen STATION = {.name = "station"}, COCKPIT = {.name = "cockpit"};
static const Screen PAGE = {
    .name = "page", .state_size = sizeof(Counts), .open = count_open, .close = count_close};

TEST(a_closed_screen_keeps_its_state_until_the_sweep)
{
    ScreenStack screens = {0};
    screens_push(&screens, &STATION);
    const Counts *counts = screens_push(&screens, &PAGE);
    screens_pop(&screens);
    screens_push(&screens, &COCKPIT);

    assert_int_equal(counts->opens, 1);
    assert_int_equal(counts->closes, 1);
    assert_false(screens_contain(&screens, &PAGE));
    assert_ptr_equal(screens_at(&screens, 1)->screen, &STATION);
    assert_null(screens_at(&screens, 2));
    screens_sweep(&screens);
    assert_int_equal(screens.count, 2);
    assert_ptr_equal(screens_at(&screens, 0)->screen, &COCKPIT);
}

TEST(only_a_change_of_home_closes_the_screens_above_it)
{
    ScreenStack screens = {0};
    screens_set_home(&screens, &STATION);
    const Counts *counts = screens_push(&screens, &PAGE);
    screens_set_home(&screens, &STATION);
    assert_int_equal(counts->closes, 0);

    screens_set_home(&screens, &COCKPIT);
    assert_int_equal(counts->closes, 1);
    assert_ptr_equal(screens_home(&screens), &COCKPIT);
    assert_null(screens_at(&screens, 1));
    screens_sweep(&screens);
}

TEST(a_screen_that_outlasts_its_home_stays_on_top_with_its_state)
{
    Screen chat = PAGE;
    chat.outlasts_home = true;
    ScreenStack screens = {0};
    screens_set_home(&screens, &COCKPIT);
    const Counts *counts = screens_push(&screens, &chat);
    screens_set_home(&screens, &STATION);
    screens_sweep(&screens);
    assert_int_equal(counts->opens, 1);
    assert_int_equal(counts->closes, 0);
    assert_ptr_equal(screens_at(&screens, 0)->state, counts);
    assert_ptr_equal(screens_at(&screens, 1)->screen, &STATION);
    screens_pop_to(&screens, 0);
    screens_sweep(&screens);
}

static double next_frame(Toast *toast, double now_s)
{
    toast->taken = false;
    double opacity = toast_take(toast, now_s);
    assert_true(toast_take(toast, now_s) == 0); /* it is drawn only once */
    return opacity;
}

TEST(a_toast_is_timed_from_the_frame_that_first_draws_it)
{
    Toast toast = {0};
    assert_true(next_frame(&toast, 0) == 0);
    toast_show(&toast, "Saved %s", "it");
    assert_true(next_frame(&toast, 100) == 1);
    assert_true(next_frame(&toast, 103) == 1);
    assert_true(next_frame(&toast, 104) == 0);
}

TEST(many_files_dropped_at_once_do_not_overflow_the_stack)
{
    static Profile profile;
    static Connection connection;
    ScreenStack screens = {0};
    ScreenContext context = {.screens = &screens, .profile = &profile, .connection = &connection};
    screens.context = &context;
    screens_push(&screens, &STATION);
    for (int i = 0; i < OPEN_SCREENS_MAX; i++)
        start_import_file(&context, "no such file");
    assert_string_equal(screens_at(&screens, 0)->screen->name, "import");
    screens_pop_to(&screens, 0);
    screens_sweep(&screens);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_screen_keeps_its_state_until_the_sweep),
        cmocka_unit_test(only_a_change_of_home_closes_the_screens_above_it),
        cmocka_unit_test(a_screen_that_outlasts_its_home_stays_on_top_with_its_state),
        cmocka_unit_test(a_toast_is_timed_from_the_frame_that_first_draws_it),
        cmocka_unit_test(many_files_dropped_at_once_do_not_overflow_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
