/* Typing through an input method, from SDL's events to the text in a field. */
#include "tests/support/check.h"

#include "client/ui/widgets.h"
#include "tests/support/scratch.h"
#include "tests/support/test_app.h"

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

static const double FRAME_S = 0.01;

static void press(App *app, SDL_Scancode key)
{
    test_app_tap(key);
    test_app_run_frame(app, FRAME_S);
}

TEST(a_composition_keeps_its_keys_until_it_is_committed)
{
    App *app = test_app_open(scratch_folder());
    test_app_run_frame(app, FRAME_S);
    const Form *form = screens_push(&app->router.screens, &SCREEN_FORM);
    test_app_run_frame(app, FRAME_S);

    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "a"}});
    SDL_PushEvent(&(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "うちゅう"}});
    test_app_run_frame(app, FRAME_S);
    press(app, SDL_SCANCODE_BACKSPACE);
    press(app, SDL_SCANCODE_RETURN);
    assert_string_equal(app->events.composing, "うちゅう");
    assert_string_equal(form->text, "a");
    assert_false(form->entered);

#if SDL_VERSION_ATLEAST(2, 0, 22)
    const char *sentence = "うちゅうせんにのっていきます";
    SDL_PushEvent(
        &(SDL_Event){.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(sentence)}});
    test_app_run_frame(app, FRAME_S); /* NOLINT(clang-analyzer-unix.Malloc): the client frees it */
    assert_string_equal(app->events.composing, sentence);
#endif

    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "宇宙"}});
    test_app_run_frame(app, FRAME_S);
    press(app, SDL_SCANCODE_BACKSPACE);
    press(app, SDL_SCANCODE_RETURN);
    assert_string_equal(form->text, "a宇");
    assert_true(form->entered);
    app_close(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_composition_keeps_its_keys_until_it_is_committed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
