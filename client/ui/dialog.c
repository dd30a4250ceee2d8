#include "client/ui/dialog.h"

#include <math.h>

#include "client/ui/widgets.h"

enum { DIALOG_COLUMNS = 52, WAITING_DOTS = 9 };

/* Leaves `rows` rows of the area under the text. */
static void open_dialog(Ui *ui, const char *title, const char *text, int rows)
{
    ui_panel(ui, title, DIALOG_COLUMNS, ui_text_rows(text, DIALOG_COLUMNS) + 1 + rows);
    ui_text(ui, INK_TEXT, ALIGN_CENTRE, "%s", text);
    ui_cut_top(ui, 1);
}

Answer ui_confirm(Ui *ui, const char *title, const char *question, const char *yes, const char *no)
{
    /* The question keeps a focus of its own, and leaves the screen's where it was. */
    UiState *screen = ui->memory;
    bool moved = ui_pressed(ui, ACTION_UP) || ui_pressed(ui, ACTION_DOWN);
    UiState own = {.focus = screen->yes_selected != moved};
    ui->memory = &own;
    open_dialog(ui, title, question, 2);
    bool refused = ui_button(ui, no), agreed = ui_button(ui, yes);
    ui->memory = screen;
    ui->next_focus = 0;
    refused |= ui_hint(ui, ACTION_BACK, no);
    screen->yes_selected = own.focus == 1 && !agreed && !refused;
    return agreed ? ANSWER_YES : refused ? ANSWER_NO : ANSWER_NOT_YET;
}

bool ui_alert(Ui *ui, const char *title, const char *text)
{
    open_dialog(ui, title, text, -1);
    return ui_hint(ui, ACTION_ACCEPT, "Continue") || ui_pressed(ui, ACTION_BACK);
}

void ui_progress(Ui *ui)
{
    Rect row = ui_cut_top(ui, 1), rest = ui->area;
    ui->area = row;
    ui_narrow(ui, 2 * WAITING_DOTS);
    for (int dot = 0; dot < WAITING_DOTS; dot++) {
        Rect box = ui_cut_left(ui, 2);
        double glow = 0.6 + 0.4 * sin(ui->time_s * 6 - dot * 0.7);
        canvas_disc(&ui->canvas, (Point){box.x + box.width / 2.0, box.y + box.height / 2.0},
                    ui->cell_width * 0.35 * glow, colour_fade(ui_ink(ui, INK_ACCENT), glow));
    }
    ui->area = rest;
}

void ui_busy(Ui *ui, const char *title, const char *text)
{
    open_dialog(ui, title, text, 1);
    ui_progress(ui);
}

bool ui_waiting(Ui *ui, const char *title, const char *text)
{
    ui_busy(ui, title, text);
    return ui_hint(ui, ACTION_BACK, "Cancel");
}
