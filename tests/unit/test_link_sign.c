#include "client/screens/link_sign.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

static int lit_by(const Renderer *renderer, SessionStats stats)
{
    UiMemory memory = {0};
    Ui ui = {.canvas = canvas_create(640, 480), .renderer = renderer, .memory = &memory};
    canvas_clear(&ui.canvas);
    ui_begin(&ui);
    link_sign_draw(&ui, stats, true);
    int lit = pixels_lit(&ui.canvas, canvas_bounds(&ui.canvas));
    canvas_destroy(&ui.canvas);
    return lit;
}

static void loss_delay_and_silence_each_raise_the_sign(void **state)
{
    assert_int_equal(lit_by(*state, (SessionStats){.ping_ms = 150, .loss_percent = 5}), 0);
    assert_true(lit_by(*state, (SessionStats){.ping_ms = 500}) > 1000);
    assert_true(lit_by(*state, (SessionStats){.loss_percent = 25}) > 1000);
    assert_true(lit_by(*state, (SessionStats){.silence_s = 2}) > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loss_delay_and_silence_each_raise_the_sign),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
