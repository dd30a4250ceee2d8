#include "client/screens/hud/badges.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

static int lit_by(const Renderer *renderer, SessionStats stats)
{
    UiState memory = {0};
    Ui ui = {.canvas = canvas_create(640, 480), .renderer = renderer, .memory = &memory};
    canvas_clear(&ui.canvas);
    ui_begin(&ui);
    badges_draw(&ui, stats, false);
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

static void signs_keep_to_the_footer_and_clear_of_its_hints(void **state)
{
    for (int room = 0; room <= 400; room += 200) {
        Ui ui = {.canvas = canvas_create(640, 480), .renderer = *state, .memory = &(UiState){0}};
        canvas_clear(&ui.canvas);
        ui_begin(&ui);
        /* What is left starts a gap after the last hint, and stops a margin short of the edge. */
        int gap = 2 * ui.cell_width;
        ui.footer = (Rect){640 - gap - room, 300, room, ui.cell_height};
        Rect allowed = {ui.footer.x - gap, 300, room + 2 * gap, ui.cell_height};
        badges_draw(&ui, (SessionStats){.loss_percent = 25}, true);
        assert_true(pixels_lit(&ui.canvas, allowed) > 300);
        assert_int_equal(pixels_lit(&ui.canvas, allowed),
                         pixels_lit(&ui.canvas, canvas_bounds(&ui.canvas)));
        canvas_destroy(&ui.canvas);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loss_delay_and_silence_each_raise_the_sign),
        cmocka_unit_test(signs_keep_to_the_footer_and_clear_of_its_hints),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
