#include "client/ui/ui.h"

#include <string.h>

#include "client/ui/onscreen_keyboard.h"
#include "common/base/util.h"

enum {
    TEXT_PERCENT = 88, /* of a cell's height */
    HINT_PERCENT = 88, /* of the text's size, so that five hints fit the narrowest page */
    WINDOW_COLUMNS_MIN = UI_COLUMNS_MIN + 8, /* with a page's margins */
    CELL_HEIGHT_MIN = 18,
    PAGE_COLUMNS_MAX = 96,
    PAGE_ROWS_MAX = 44,
    MARGIN_COLUMNS = 2,
    FOOTER_ROWS = 1,
};

void ui_read_clipboard(UiEvents *events, const KeyLog *keys)
{
    if (!keys->presses[ACTION_PASTE])
        return;
    char *text = SDL_GetClipboardText();
    SDL_utf8strlcpy(events->clipboard, text, sizeof events->clipboard);
    SDL_free(text);
}

static void move_focus(Ui *ui)
{
    UiState *memory = ui->memory;
    int count = memory->focus_count;
    if (count == 0)
        return;
    while (ui_pressed(ui, ACTION_DOWN))
        memory->focus = (memory->focus + 1) % count;
    while (ui_pressed(ui, ACTION_UP))
        memory->focus = (memory->focus + count - 1) % count;
    memory->focus = clamp_int(memory->focus, 0, count - 1);
}

void ui_begin(Ui *ui)
{
    /* Even the smallest of these leaves a page UI_ROWS_MIN rows. */
    static const int WINDOW_ROWS[TEXT_SCALE_COUNT] = {
        [TEXT_NORMAL] = 28, [TEXT_LARGE] = 25, [TEXT_TINY] = 42, [TEXT_SMALL] = 34};
    int wanted =
        max_int(ui->canvas.height / WINDOW_ROWS[ui->renderer->style.text], CELL_HEIGHT_MIN);
    wanted = min_int(wanted, ui->canvas.height / WINDOW_ROWS[TEXT_LARGE]);
    ui->text_size = max_int(
        text_size_to_fit((wanted * TEXT_PERCENT + 50) / 100, WINDOW_COLUMNS_MIN, ui->canvas.width),
        1);
    ui->cell_height = min_int(wanted, ui->text_size * 5 / 4);
    ui->cell_width = max_int(text_advance(ui->text_size), 1);
    ui->area = canvas_bounds(&ui->canvas);
    ui->footer = (Rect){0};
    ui->next_focus = 0;
    if (ui->inactive) {
        ui->events = (UiEvents){.pointer = {-1, -1}};
        return;
    }
    memset(ui->memory->offered, 0, sizeof ui->memory->offered);
    ui->memory->typing = false;
    if (ui->memory->keyboard_open)
        onscreen_keyboard_update(ui);
    move_focus(ui);
}

void ui_end(Ui *ui)
{
    ui->memory->focus_count = ui->next_focus;
    ui->memory->keyboard_open &= ui->memory->typing;
    if (ui->memory->keyboard_open)
        onscreen_keyboard_draw(ui);
}

bool ui_pressed(Ui *ui, Action action)
{
    if (ui->inactive)
        return false;
    ui->memory->offered[action] = true;
    bool pressed = keylog_take(ui->keys, action);
    ui->accepted |= pressed && action == ACTION_ACCEPT;
    return pressed;
}

bool ui_held(Ui *ui, Action action)
{
    if (ui->inactive)
        return false;
    ui->memory->offered[action] = true;
    return keylog_held(ui->keys, action);
}

bool ui_pointing_at(const Ui *ui, Rect area)
{
    Point at = ui->events.pointer;
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
           at.y < area.y + area.height;
}

bool ui_clicked(Ui *ui, Rect area)
{
    if (!ui->events.clicked || !ui_pointing_at(ui, area))
        return false;
    ui->events.clicked = false;
    ui->accepted = true;
    return true;
}

BindingLabel ui_keycap(const Ui *ui, Action action)
{
    BindingLabel label = bindings_label(&ui->keys->bindings, action,
                                        ui->keys->pad_in_use ? DEVICE_PAD : DEVICE_KEYS, 1);
    return label.text[0] ? label : bindings_label(&ui->keys->bindings, action, DEVICE_KEYS, 1);
}

Colour ui_ink(const Ui *ui, Ink ink)
{
    return renderer_ink(ui->renderer, ink);
}

void ui_rule(const Ui *ui, int x, int y, int width, Colour colour)
{
    canvas_fill(&ui->canvas, (Rect){x, y, width, max_int((int)ui->canvas.pen, 1)}, colour);
}

/* A box with a title bar and a footer, which take this many rows between them. */
enum { FRAME_ROWS = 4 + FOOTER_ROWS };

static void frame(Ui *ui, const char *title, int columns, int rows, double dimming)
{
    int cell = ui->cell_height, margin = MARGIN_COLUMNS * ui->cell_width;
    int width = min_int(columns * ui->cell_width + 2 * margin, ui->canvas.width - margin);
    int tallest = max_int(ui->canvas.height - margin,
                          min_int((UI_ROWS_MIN + FRAME_ROWS) * cell, ui->canvas.height));
    int height = min_int((rows + FRAME_ROWS) * cell, tallest);
    Rect box = {(ui->canvas.width - width) / 2, (ui->canvas.height - height) / 2, width, height};
    int bottom = box.y + height, title_rule = box.y + cell * 2;
    int footer_rule = bottom - FOOTER_ROWS * cell - cell * 3 / 4;

    /* The box is cleared before the dimming, because dimming skips black pixels. */
    canvas_fill(&ui->canvas, box, COLOUR_BLACK);
    canvas_fill(&ui->canvas, canvas_bounds(&ui->canvas), colour_fade(COLOUR_BLACK, dimming));
    canvas_fill(&ui->canvas, (Rect){box.x, box.y, width, cell * 2}, ui_ink(ui, INK_PANEL));
    ui_rule(ui, box.x, title_rule, width, ui_ink(ui, INK_BORDER));
    ui_rule(ui, box.x, footer_rule, width, ui_ink(ui, INK_FAINT));
    canvas_box(&ui->canvas, box, ui_ink(ui, INK_BORDER));

    char capitals[UI_TEXT_SIZE];
    SDL_strlcpy(capitals, title, sizeof capitals);
    ui->area = (Rect){box.x + margin, title_rule + cell * 5 / 8, width - 2 * margin,
                      height - FRAME_ROWS * cell};
    int title_top = max_int(box.y + cell / 2, cell); /* below a banner */
    ui_print(ui, (Rect){ui->area.x, title_top, ui->area.width, cell}, ui_ink(ui, INK_ACCENT),
             ALIGN_CENTRE, SDL_strupr(capitals));
    ui->footer = (Rect){ui->area.x, footer_rule + cell * 3 / 8, ui->area.width, cell};
}

int ui_panel_columns_max(const Ui *ui)
{
    return ui->canvas.width / ui->cell_width - 3 * MARGIN_COLUMNS;
}

void ui_page(Ui *ui, const char *title)
{
    frame(ui, title, PAGE_COLUMNS_MAX, PAGE_ROWS_MAX, 0);
}

void ui_panel(Ui *ui, const char *title, int columns, int rows)
{
    const double dimming = 0.45; /* of whatever shows around it */
    frame(ui, title, columns, rows, dimming);
}

static int hint_size(const Ui *ui)
{
    return ui->text_size * HINT_PERCENT / 100;
}

int ui_keycap_width(const Ui *ui, const char *key)
{
    return text_width(hint_size(ui), key) + text_advance(hint_size(ui));
}

int ui_draw_keycap(const Ui *ui, Rect box, const char *key, double opacity)
{
    int size = hint_size(ui);
    Colour accent = ui_ink(ui, INK_ACCENT);
    Rect cap = {box.x, box.y + (box.height - size) / 2, ui_keycap_width(ui, key), size};
    canvas_fill(&ui->canvas, cap, colour_fade(colour_mix(COLOUR_BLACK, accent, 0.22), opacity));
    text_draw(&ui->canvas, ui->renderer->font, cap.x + cap.width / 2, cap.y,
              (TextStyle){size, colour_fade(accent, opacity), ALIGN_CENTRE}, key);
    return cap.width;
}

Rect ui_show_hint(Ui *ui, UiHint hint)
{
    int size = hint_size(ui), gap = text_advance(size);
    BindingLabel key = ui_keycap(ui, hint.action);
    Rect box = ui->footer;
    box.width = ui_keycap_width(ui, key.text) + gap * 2 / 3 + text_width(size, hint.label);
    if (box.width > ui->footer.width || ui->inactive)
        return (Rect){0};
    ui->footer.x += box.width + 2 * gap;
    ui->footer.width -= box.width + 2 * gap;

    Colour words = ui_ink(ui, ui_pointing_at(ui, box) ? INK_TEXT : INK_DIM);
    ui_draw_keycap(ui, box, key.text, 1);
    text_draw(&ui->canvas, ui->renderer->font, box.x + box.width, box.y + (box.height - size) / 2,
              (TextStyle){size, words, ALIGN_RIGHT}, hint.label);
    return box;
}

bool ui_hint(Ui *ui, Action action, const char *label)
{
    UiHint owed = ui->focus_hint;
    if (action == owed.action || action == ACTION_BACK)
        ui->focus_hint = (UiHint){0};
    if (action == ACTION_BACK && owed.label)
        ui_show_hint(ui, owed);
    Rect box = ui_show_hint(ui, (UiHint){action, label});
    return ui_pressed(ui, action) || ui_clicked(ui, box);
}

Rect ui_cut_top(Ui *ui, int rows)
{
    Rect piece = ui->area;
    piece.height = clamp_int(rows * ui->cell_height, 0, ui->area.height);
    ui->area.y += piece.height;
    ui->area.height -= piece.height;
    return piece;
}

Rect ui_cut_bottom(Ui *ui, int rows)
{
    int height = clamp_int(rows * ui->cell_height, 0, ui->area.height);
    ui->area.height -= height;
    return (Rect){ui->area.x, ui->area.y + ui->area.height, ui->area.width, height};
}

Rect ui_cut_left(Ui *ui, int columns)
{
    Rect piece = ui->area;
    piece.width = clamp_int(columns * ui->cell_width, 0, ui->area.width);
    ui->area.x += piece.width;
    ui->area.width -= piece.width;
    return piece;
}

Rect ui_cut_right(Ui *ui, int columns)
{
    int width = clamp_int(columns * ui->cell_width, 0, ui->area.width);
    ui->area.width -= width;
    return (Rect){ui->area.x + ui->area.width, ui->area.y, width, ui->area.height};
}

Ui ui_scaled(const Ui *ui, int percent)
{
    Ui scaled = *ui;
    scaled.text_size = max_int(ui->text_size * percent / 100, 1);
    scaled.cell_height = max_int(ui->cell_height * percent / 100, 1);
    scaled.cell_width = max_int(text_advance(scaled.text_size), 1);
    return scaled;
}

void ui_narrow(Ui *ui, int columns)
{
    int width = min_int(columns * ui->cell_width, ui->area.width);
    ui->area.x += (ui->area.width - width) / 2;
    ui->area.width = width;
}

int ui_columns(const Ui *ui)
{
    return ui->area.width / ui->cell_width;
}

int ui_rows(const Ui *ui)
{
    return ui->area.height / ui->cell_height;
}

bool ui_focusable(Ui *ui, Rect box)
{
    int id = ui->next_focus++;
    if ((ui->events.moved || ui->events.clicked) && ui_pointing_at(ui, box))
        ui->memory->focus = id;
    if (ui->memory->focus != id)
        return false;
    ui->memory->focus_box = box;
    Colour accent = ui_ink(ui, INK_ACCENT);
    Rect bar = {box.x - ui->cell_width, box.y, box.width + 2 * ui->cell_width, box.height};
    canvas_fill(&ui->canvas, bar, colour_fade(accent, 0.2));
    bar.width = max_int(ui->cell_width / 4, 2);
    canvas_fill(&ui->canvas, bar, accent);
    return true;
}
