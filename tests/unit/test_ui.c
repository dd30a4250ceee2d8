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
    UiMemory memory;
    char text[6];
    int chosen;
    Rect last_cell;
    int last_row;
    bool asking;
    Answer answer;
} Bench;

static int set_up(void **state)
{
    Bench *bench = *state = allocate(1, sizeof *bench);
    bench->renderer = renderer_create();
    bench->canvas = canvas_create(640, 480);
    bench->chosen = -1;
    keylog_init(&bench->keys, SCHEME_STANDARD);
    bench->keys.when = WHEN_MENU;
    return bench->renderer == NULL;
}

static int tear_down(void **state)
{
    Bench *bench = *state;
    renderer_destroy(bench->renderer);
    canvas_destroy(&bench->canvas);
    free(bench);
    return 0;
}

static void draw_form(Bench *bench, Ui *ui)
{
    static const UiColumn COLUMN = {"Row", 0, ALIGN_LEFT};
    ui_page(ui, "Form");
    ui_field(ui, "Text", bench->text, sizeof bench->text);
    UiTable table = ui_table(ui, &COLUMN, 1, ROW_COUNT);
    while (ui_table_row(ui, &table)) {
        bench->last_row = table.list.row;
        bench->last_cell = ui_cell(ui, &table, INK_TEXT, "%d", table.list.row);
    }
    if (table.chosen)
        bench->chosen = table.list.selected;
}

static void run_frame(Bench *bench, UiEvents events)
{
    Ui ui = {.canvas = bench->canvas,
             .renderer = bench->renderer,
             .keys = &bench->keys,
             .events = events,
             .memory = &bench->memory};
    ui_begin(&ui);
    if (bench->asking)
        bench->answer = ui_confirm(&ui, "Sure?", "Really?", "Yes", "No");
    else
        draw_form(bench, &ui);
    ui_end(&ui);
    keylog_begin_frame(&bench->keys, 0);
}

static void press(Bench *bench, const char *name)
{
    run_frame(bench, (UiEvents){0});
    keylog_set(&bench->keys, control_named(name), true);
    keylog_set(&bench->keys, control_named(name), false);
    run_frame(bench, (UiEvents){0});
}

static void a_field_keeps_whole_characters(void **state)
{
    Bench *bench = *state;
    run_frame(bench, (UiEvents){.typed = "é\néé"});
    assert_string_equal(bench->text, "éé");
    press(bench, "Backspace");
    assert_string_equal(bench->text, "é");
}

static void a_field_takes_the_clipboard_on_the_paste_key(void **state)
{
    Bench *bench = *state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_SetClipboardText("Lave\n");
    UiEvents events = {0};
    keylog_press(&bench->keys, ACTION_PASTE);
    ui_read_clipboard(&events, &bench->keys);
    SDL_Quit();
    run_frame(bench, events);
    assert_string_equal(bench->text, "Lave");
}

static void a_gamepad_can_type(void **state)
{
    Bench *bench = *state;
    const char *presses[] = {"Pad A", "Pad A", "Pad Down", "Pad A", "Pad A", "Pad X", "Pad B"};
    for (int i = 0; i < COUNT_OF(presses); i++)
        press(bench, presses[i]);
    assert_string_equal(bench->text, "an");
    assert_false(bench->memory.keyboard_open);
}

static void a_table_scrolls_to_the_focus_and_takes_clicks(void **state)
{
    Bench *bench = *state;
    press(bench, "Up");
    press(bench, "Return");
    assert_int_equal(bench->chosen, ROW_COUNT - 1);
    assert_int_equal(bench->last_row, ROW_COUNT - 1);

    run_frame(bench, (UiEvents){.wheel = -10});
    Point inside = {bench->last_cell.x + 1, bench->last_cell.y + 1};
    run_frame(bench, (UiEvents){.pointer = inside, .clicked = true});
    assert_int_equal(bench->chosen, ROW_COUNT - 11);
}

static void a_question_starts_at_no_and_keeps_the_screens_focus(void **state)
{
    Bench *bench = *state;
    press(bench, "Up");
    bench->asking = true;
    press(bench, "Return");
    assert_int_equal(bench->answer, ANSWER_NO);
    press(bench, "Down");
    press(bench, "Return");
    assert_int_equal(bench->answer, ANSWER_YES);
    assert_int_equal(bench->memory.focus, ROW_COUNT);
}

static void a_page_has_its_promised_room_at_any_size(void **state)
{
    Bench *bench = *state;
    static const int SIZES[][2] = {{320, 240},  {500, 301},   {1280, 400}, {640, 480},
                                   {1366, 768}, {1080, 1920}, {3840, 2160}};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        Ui ui = {.canvas = canvas_create(SIZES[i][0], SIZES[i][1]),
                 .renderer = bench->renderer,
                 .keys = &bench->keys,
                 .memory = &bench->memory};
        ui_begin(&ui);
        ui_page(&ui, "Room");
        assert_true(ui_columns(&ui) >= UI_COLUMNS_MIN && ui_rows(&ui) >= UI_ROWS_MIN);
        canvas_destroy(&ui.canvas);
    }
}

/* The footer that is left after a panel with one button and these hints. */
static int footer_left(Bench *bench, bool with_button, bool naming_its_key)
{
    Ui ui = {.canvas = bench->canvas,
             .renderer = bench->renderer,
             .keys = &bench->keys,
             .memory = &bench->memory};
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
