#include "client/ui/dialog.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "tests/support/check.h"

enum { ROW_COUNT = 100 };

/* A page with a text field over a long table, or a question. */
typedef struct {
    Renderer *renderer;
    Canvas canvas;
    KeyLog keys;
    UiState memory;
    char text[6];
    int chosen;
    Rect last_cell;
    int last_row;
    bool asking;
    Answer answer;
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = allocate(1, sizeof *fixture);
    fixture->renderer = renderer_create();
    fixture->canvas = canvas_create(640, 480);
    fixture->chosen = -1;
    keylog_init(&fixture->keys, SCHEME_STANDARD);
    fixture->keys.contexts = CONTEXT_MENU;
    return fixture->renderer == NULL;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    renderer_destroy(fixture->renderer);
    canvas_destroy(&fixture->canvas);
    free(fixture);
    return 0;
}

static void draw_form(Fixture *fixture, Ui *ui)
{
    static const UiColumn COLUMN = {"Row", 0, ALIGN_LEFT};
    ui_page(ui, "Form");
    ui_field(ui, "Text", fixture->text, sizeof fixture->text);
    UiTable table = ui_table(ui, &COLUMN, 1, ROW_COUNT);
    while (ui_table_row(ui, &table)) {
        fixture->last_row = table.list.row;
        fixture->last_cell = ui_cell(ui, &table, INK_TEXT, "%d", table.list.row);
    }
    if (table.chosen)
        fixture->chosen = table.list.selected;
}

static void run_frame(Fixture *fixture, UiEvents events)
{
    Ui ui = {.canvas = fixture->canvas,
             .renderer = fixture->renderer,
             .keys = &fixture->keys,
             .events = events,
             .memory = &fixture->memory};
    ui_begin(&ui);
    if (fixture->asking)
        fixture->answer = ui_confirm(&ui, "Sure?", "Really?", "Yes", "No");
    else
        draw_form(fixture, &ui);
    ui_end(&ui);
    keylog_begin_frame(&fixture->keys, 0);
}

static void press(Fixture *fixture, const char *name)
{
    run_frame(fixture, (UiEvents){0});
    keylog_set(&fixture->keys, control_from_name(name), true);
    keylog_set(&fixture->keys, control_from_name(name), false);
    run_frame(fixture, (UiEvents){0});
}

static void a_field_keeps_whole_characters(void **state)
{
    Fixture *fixture = *state;
    run_frame(fixture, (UiEvents){.typed = "é\néé"});
    assert_string_equal(fixture->text, "éé");
    press(fixture, "Backspace");
    assert_string_equal(fixture->text, "é");
}

static void a_field_takes_the_clipboard_on_the_paste_key(void **state)
{
    Fixture *fixture = *state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_SetClipboardText("Lave\n");
    UiEvents events = {0};
    keylog_press(&fixture->keys, ACTION_PASTE);
    ui_read_clipboard(&events, &fixture->keys);
    SDL_Quit();
    run_frame(fixture, events);
    assert_string_equal(fixture->text, "Lave");
}

static void a_gamepad_can_type(void **state)
{
    Fixture *fixture = *state;
    const char *presses[] = {"Pad A", "Pad A", "Pad Down", "Pad A", "Pad A", "Pad X", "Pad B"};
    for (int i = 0; i < COUNT_OF(presses); i++)
        press(fixture, presses[i]);
    assert_string_equal(fixture->text, "an");
    assert_false(fixture->memory.keyboard_open);
}

static void a_table_scrolls_to_the_focus_and_takes_clicks(void **state)
{
    Fixture *fixture = *state;
    press(fixture, "Up");
    press(fixture, "Return");
    assert_int_equal(fixture->chosen, ROW_COUNT - 1);
    assert_int_equal(fixture->last_row, ROW_COUNT - 1);

    run_frame(fixture, (UiEvents){.wheel = -10});
    Point inside = {fixture->last_cell.x + 1, fixture->last_cell.y + 1};
    run_frame(fixture, (UiEvents){.pointer = inside, .clicked = true});
    assert_int_equal(fixture->chosen, ROW_COUNT - 11);
}

static void a_question_starts_at_no_and_keeps_the_screens_focus(void **state)
{
    Fixture *fixture = *state;
    press(fixture, "Up");
    fixture->asking = true;
    press(fixture, "Return");
    assert_int_equal(fixture->answer, ANSWER_NO);
    press(fixture, "Down");
    press(fixture, "Return");
    assert_int_equal(fixture->answer, ANSWER_YES);
    assert_int_equal(fixture->memory.focus, ROW_COUNT);
}

static void a_page_has_its_promised_room_at_any_size(void **state)
{
    Fixture *fixture = *state;
    static const int SIZES[][2] = {{320, 240},  {500, 301},   {1280, 400}, {640, 480},
                                   {1366, 768}, {1080, 1920}, {3840, 2160}};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        Ui ui = {.canvas = canvas_create(SIZES[i][0], SIZES[i][1]),
                 .renderer = fixture->renderer,
                 .keys = &fixture->keys,
                 .memory = &fixture->memory};
        ui_begin(&ui);
        ui_page(&ui, "Room");
        assert_true(ui_columns(&ui) >= UI_COLUMNS_MIN && ui_rows(&ui) >= UI_ROWS_MIN);
        canvas_destroy(&ui.canvas);
    }
}

/* The footer that is left after a panel with one button and these hints. */
static int footer_left(Fixture *fixture, bool with_button, bool naming_its_key)
{
    Ui ui = {.canvas = fixture->canvas,
             .renderer = fixture->renderer,
             .keys = &fixture->keys,
             .memory = &fixture->memory};
    ui_begin(&ui);
    ui_page(&ui, "Keys");
    if (with_button)
        ui_button(&ui, "Go");
    if (naming_its_key)
        ui_hint(&ui, ACTION_ACCEPT, "Choose");
    ui_hint(&ui, ACTION_BACK, "Back");
    return ui.footer.width;
}

static void the_footer_names_the_selected_widgets_key_once(void **state)
{
    int both_hints = footer_left(*state, false, true);
    assert_true(both_hints < footer_left(*state, false, false));
    assert_int_equal(footer_left(*state, true, false), both_hints);
    assert_int_equal(footer_left(*state, true, true), both_hints);
}

static void text_wraps_at_spaces_and_newlines(void **state)
{
    (void)state;
    assert_int_equal(ui_text_rows("ééé ééé", 7), 1);
    assert_int_equal(ui_text_rows("one two three", 7), 2);
    assert_int_equal(ui_text_rows("a\n\nb", 7), 3);
    assert_int_equal(ui_text_rows("unbreakable", 4), 3);
}

#define bench_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void a_field_takes_only_what_a_message_can_carry(void **state)
{
    Fixture *fixture = *state;
    run_frame(fixture, (UiEvents){.typed = "x\u2028y\xC2\x85z\xC3"});
    assert_string_equal(fixture->text, "xyz");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        bench_test(a_field_keeps_whole_characters),
        bench_test(a_field_takes_the_clipboard_on_the_paste_key),
        bench_test(a_gamepad_can_type),
        bench_test(a_table_scrolls_to_the_focus_and_takes_clicks),
        bench_test(a_question_starts_at_no_and_keeps_the_screens_focus),
        bench_test(a_page_has_its_promised_room_at_any_size),
        bench_test(the_footer_names_the_selected_widgets_key_once),
        cmocka_unit_test(text_wraps_at_spaces_and_newlines),
        bench_test(a_field_takes_only_what_a_message_can_carry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
