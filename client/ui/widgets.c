#include "client/ui/widgets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"

enum { FIELD_LABEL_COLUMNS = 12, STEPPER_COLUMNS = 24, ARROW_COLUMNS = 2 };

static Colour label_colour(const Ui *ui, bool focused)
{
    return ui_ink(ui, focused ? INK_ACCENT : INK_TEXT);
}

static void note_focus(const Ui *ui, const char *label, bool focused)
{
    if (focused)
        SDL_utf8strlcpy(ui->memory->focus_label, label, sizeof ui->memory->focus_label);
}

bool ui_custom_button(Ui *ui, Rect box, const char *label)
{
    bool focused = ui_focusable(ui, box);
    note_focus(ui, label, focused);
    if (focused)
        ui->focus_hint = (UiHint){ACTION_ACCEPT, "Choose"};
    return focused && (ui_pressed(ui, ACTION_ACCEPT) || ui_clicked(ui, box));
}

bool ui_button(Ui *ui, const char *label)
{
    Rect row = ui_cut_top(ui, 1);
    bool chosen = ui_custom_button(ui, row, label);
    ui_print(ui, row, label_colour(ui, ui_last_focused(ui)), ALIGN_CENTRE, label);
    return chosen;
}

bool ui_last_focused(const Ui *ui)
{
    return ui->memory->focus == ui->next_focus - 1;
}

/* Draws the label in the first `width` pixels of a row, and returns the rest of the row. */
static Rect label_row(const Ui *ui, Rect row, int width, const char *label, bool focused)
{
    note_focus(ui, label, focused);
    ui_print(ui, (Rect){row.x, row.y, width, row.height}, label_colour(ui, focused), ALIGN_LEFT,
             label);
    return (Rect){row.x + width, row.y, row.width - width, row.height};
}

int ui_stepper(Ui *ui, const char *label, const char *value)
{
    Rect row = ui_cut_top(ui, 1);
    bool focused = ui_focusable(ui, row);
    int width = min_int(STEPPER_COLUMNS * ui->cell_width, row.width / 2);
    int arrow = ARROW_COLUMNS * ui->cell_width;
    Rect box = label_row(ui, row, row.width - width, label, focused);
    Rect less = {box.x, box.y, arrow, box.height};
    Colour arrows = ui_ink(ui, focused ? INK_ACCENT : INK_FAINT);
    ui_print(ui, box, arrows, ALIGN_LEFT, "<");
    ui_print(ui, box, arrows, ALIGN_RIGHT, ">");
    ui_print(ui, (Rect){box.x + arrow, box.y, box.width - 2 * arrow, box.height},
             ui_ink(ui, INK_TEXT), ALIGN_CENTRE, value);
    if (!focused)
        return 0;
    ui->focus_hint = (UiHint){ACTION_RIGHT, "Change"};
    if (ui_pressed(ui, ACTION_LEFT) || ui_clicked(ui, less))
        return -1;
    return ui_pressed(ui, ACTION_RIGHT) || ui_pressed(ui, ACTION_ACCEPT) || ui_clicked(ui, box);
}

bool ui_choice(Ui *ui, const char *label, int *index, const char *const *names, int count)
{
    int step = ui_stepper(ui, label, names[*index]);
    *index = (*index + step + count) % count;
    return step != 0;
}

void ui_meter(const Ui *ui, Rect bar, double share, Ink ink)
{
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_FAINT));
    bar.width = (int)(bar.width * clamp(share, 0, 1));
    canvas_fill(&ui->canvas, bar, ui_ink(ui, ink));
}

bool ui_switch(Ui *ui, const char *label, bool *on)
{
    bool stepped = ui_stepper(ui, label, *on ? "On" : "Off") != 0;
    *on ^= stepped;
    return stepped;
}

/* Adds whole characters while they fit, leaving out any that a message could not carry. */
static void append(char *text, size_t size, const char *more)
{
    size_t length = strlen(text);
    for (const char *next; *more; more = next) {
        next = text_first_cluster(more).end;
        size_t bytes = next - more;
        if (length + bytes >= size)
            break;
        if (!text_is_plain(more, bytes))
            continue;
        memcpy(text + length, more, bytes);
        length += bytes;
    }
    text[length] = '\0';
}

static void edit(Ui *ui, char *text, size_t size)
{
    ui->memory->typing = true;
    while (ui_pressed(ui, ACTION_ERASE) && *text)
        text[text_last_cluster_offset(text)] = '\0';
    append(text, size, ui->events.typed);
    ui->events.typed[0] = '\0';
    if (ui_pressed(ui, ACTION_PASTE))
        append(text, size, ui->events.clipboard);
}

static void draw_contents(const Ui *ui, Rect box, const char *text, bool secret, bool focused)
{
    /* What an input method has not yet committed follows the text, in another ink. */
    int room = max_int(box.width / ui->cell_width - 1, 0);
    const char *composing = text_last_columns(focused && !secret ? ui->events.composing : "", room);
    const char *tail = text_last_columns(text, room - text_columns(composing));
    int shown = text_columns(tail);
    char dots[UI_TEXT_SIZE] = "";
    for (int i = 0; secret && i < shown; i++)
        SDL_strlcat(dots, "•", sizeof dots);
    ui_print(ui, box, ui_ink(ui, INK_TEXT), ALIGN_LEFT, secret ? dots : tail);
    int used = shown * ui->cell_width;
    ui_print(ui, (Rect){box.x + used, box.y, box.width - used, box.height}, ui_ink(ui, INK_INFO),
             ALIGN_LEFT, composing);
    shown += text_columns(composing);
    ui_rule(ui, box.x, box.y + box.height - 1, box.width,
            ui_ink(ui, focused ? INK_ACCENT : INK_FAINT));
    if (focused && fmod(ui->time_s, 1) < 0.65)
        canvas_fill(&ui->canvas,
                    (Rect){box.x + shown * ui->cell_width, box.y + box.height / 8,
                           max_int(ui->cell_width / 5, 2), box.height * 3 / 4},
                    ui_ink(ui, INK_ACCENT));
}

static bool field(Ui *ui, const char *label, char *text, size_t size, bool secret)
{
    Rect row = ui_cut_top(ui, 1);
    bool focused = ui_focusable(ui, row);
    int columns = *label ? max_int(FIELD_LABEL_COLUMNS, text_columns(label) + 1) : 0;
    if (focused)
        edit(ui, text, size);
    if (focused && ui->keys->pad_in_use)
        ui->focus_hint = (UiHint){ACTION_ACCEPT, "Keyboard"};
    else if (focused && ui->memory->focus < ui->memory->focus_count - 1)
        ui->focus_hint = (UiHint){ACTION_DOWN, "Next"};
    draw_contents(ui, label_row(ui, row, columns * ui->cell_width, label, focused), text, secret,
                  focused);
    if (!focused || !ui_pressed(ui, ACTION_ACCEPT))
        return false;
    ui->memory->keyboard_open = ui->keys->pad_in_use;
    return !ui->keys->pad_in_use;
}

bool ui_field(Ui *ui, const char *label, char *text, size_t size)
{
    return field(ui, label, text, size, false);
}

bool ui_secret_field(Ui *ui, const char *label, char *text, size_t size)
{
    return field(ui, label, text, size, true);
}
