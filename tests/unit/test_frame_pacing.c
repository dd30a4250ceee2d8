/* When the client draws: at once after a key, and seldom on a docked page that is left alone. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "tests/support/scratch.h"
#include "tests/support/test_app.h"

enum { FRAMES_A_SECOND = 64 };

typedef struct {
    int frames;
    double ambient_s;
} Drawn;

static void count_frame(UNUSED ScreenContext *context, Ui *ui, void *state)
{
    Drawn *drawn = state;
    drawn->frames++;
    drawn->ambient_s = ui_ambient_s(ui);
}

static const Screen SCREEN_OTHER = {
    .name = "other", .contexts = CONTEXT_MENU, .state_size = sizeof(Drawn), .frame = count_frame};

static void docked_frame(ScreenContext *context, Ui *ui, void *state)
{
    count_frame(context, ui, state);
    if (ui_pressed(ui, ACTION_ACCEPT))
        screens_push(context->screens, &SCREEN_OTHER);
}

static const Screen SCREEN_DOCKED = {.name = "docked",
                                     .contexts = CONTEXT_MENU | CONTEXT_DOCKED,
                                     .state_size = sizeof(Drawn),
                                     .frame = docked_frame};

static void run_frames(App *app, int count)
{
    for (int i = 0; i < count; i++)
        test_app_run_frame(app, 1.0 / FRAMES_A_SECOND);
}

TEST(a_docked_page_rests_until_a_key_which_is_answered_in_its_own_frame)
{
    App *app = test_app_open(scratch_folder());
    app->router.context.attended = false;
    Drawn *docked = screens_push(&app->router.screens, &SCREEN_DOCKED);
    run_frames(app, FRAMES_A_SECOND);
    assert_int_equal(docked->frames, FRAMES_A_SECOND);

    run_frames(app, 5 * FRAMES_A_SECOND);
    Drawn before = *docked;
    run_frames(app, FRAMES_A_SECOND);
    assert_int_equal(docked->frames - before.frames, 2);
    assert_true(fabs(docked->ambient_s - before.ambient_s) < 1e-9);

    test_app_tap(SDL_SCANCODE_RETURN);
    run_frames(app, 1);
    const OpenScreen *top = screens_at(&app->router.screens, 0);
    assert_ptr_equal(top->screen, &SCREEN_OTHER);
    const Drawn *other = top->state;
    assert_int_equal(other->frames, 1);

    run_frames(app, 7 * FRAMES_A_SECOND);
    assert_int_equal(other->frames, 1 + 7 * FRAMES_A_SECOND);
    app_close(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_docked_page_rests_until_a_key_which_is_answered_in_its_own_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
