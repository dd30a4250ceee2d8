/* Typing through an input method, from SDL's events to the text in a field. */
#include "tests/support/check.h"

#include <stdlib.h>

#include "client/app/app.h"
#include "client/app/devices.h"
#include "client/ui/widgets.h"
#include "tests/support/scratch.h"

typedef struct {
    char text[64];
    bool entered;
} Form;

static void form_frame(ScreenContext *context, Ui *ui, void *state)
{
    (void)context;
    Form *form = state;
    form->entered |= ui_field(ui, "Name", form->text, sizeof form->text);
}

static const Screen SCREEN_FORM = {
    .name = "form", .contexts = CONTEXT_MENU, .state_size = sizeof(Form), .frame = form_frame};

static void run_frame(App *app)
{
    devices_poll(&app->router.context, &app->sticks, &app->window, &app->events, 0.01);
    app_show_frame(app);
}

static void press(App *app, SDL_Scancode key)
{
    SDL_Keysym keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = keysym}});
    run_frame(app);
}

TEST(a_composition_keeps_its_keys_until_it_is_committed)
{
    AppOptions options = {.profile = scratch_folder(),
                          .script = scratch_write(scratch_folder(), "script", ""),
                          .width = WINDOW_WIDTH_MIN,
                          .height = WINDOW_HEIGHT_MIN};
    App *app = app_open(&options, &(Error){0});
    assert_non_null(app);
    run_frame(app);
    const Form *form = screens_push(&app->router.screens, &SCREEN_FORM);
    run_frame(app);

    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "a"}});
    SDL_PushEvent(&(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "うちゅう"}});
    run_frame(app);
    press(app, SDL_SCANCODE_BACKSPACE);
    press(app, SDL_SCANCODE_RETURN);
    assert_string_equal(app->events.composing, "うちゅう");
    assert_string_equal(form->text, "a");
    assert_false(form->entered);

    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "宇宙"}});
    run_frame(app);
    press(app, SDL_SCANCODE_BACKSPACE);
    press(app, SDL_SCANCODE_RETURN);
    assert_string_equal(form->text, "a宇");
    assert_true(form->entered);
    app_close(app);
}

int main(void)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_composition_keeps_its_keys_until_it_is_committed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
