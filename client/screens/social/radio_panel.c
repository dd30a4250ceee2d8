#include "client/screens/social/radio_panel.h"

#include "client/screens/social/social.h"
#include "common/base/util.h"

enum { TEXT_PERCENT = 84, CHAT_STRIP_ROWS = 3 };

/* An old line is dimmed, so that a new one catches the eye. */
static void draw_entry(Ui *ui, const RadioEntry *logged)
{
    bool fresh = timed_text_opacity(&logged->line, ui->time_s, RADIO_LINE_SECONDS) > 0;
    Rect lines = ui->area;
    ui_text(ui, radio_ink(logged), ALIGN_LEFT, "%s", logged->line.text);
    lines.height -= ui->area.height;
    if (fresh)
        canvas_fill(&ui->canvas, (Rect){lines.x - ui->cell_width * 2 / 3, lines.y, 2, lines.height},
                    ui_ink(ui, radio_ink(logged)));
    else
        canvas_fill(&ui->canvas, lines, colour_fade(COLOUR_BLACK, 0.25));
}

static void draw_log(Ui *ui, const Radio *radio)
{
    int count = 0;
    for (int rows = 0; count < radio_log_count(radio); count++) {
        rows += ui_text_rows(radio_log_line(radio, count)->line.text, ui_columns(ui));
        if (rows > ui_rows(ui) && count > 0)
            break;
    }
    if (count == 0)
        ui_text(ui, INK_DIM, ALIGN_LEFT, "Nothing but static so far.");
    for (int age = count - 1; age >= 0; age--)
        draw_entry(ui, radio_log_line(radio, age));
}

void radio_panel_run(ServerState *server_state, ScreenStack *screens, Ui *ui)
{
    Radio *radio = &server_state->radio;
    Rect page_footer = ui->footer;
    radio->feed_shown_s = ui->time_s;
    ui_heading(ui, "Radio");
    ui->footer = ui_cut_bottom(ui, 1);
    if (ui_clicked(ui, ui_show_hint(ui, (UiHint){ACTION_CHAT, "Talk"})))
        screens_push(screens, &SCREEN_CHAT);
    if (ui_clicked(ui, ui_show_hint(ui, (UiHint){ACTION_RADIO_LOG, "Log"})))
        screens_push(screens, &SCREEN_RADIO_LOG);
    ui->footer = page_footer;
    if (screens_contain(screens, &SCREEN_CHAT))
        ui_cut_bottom(ui, CHAT_STRIP_ROWS - 1);
    Ui fine = ui_scaled(ui, TEXT_PERCENT);
    ui_text(&fine, INK_ACCENT, ALIGN_LEFT, "%s",
            wing_invitation_prompt(ui, &server_state->wing).text);
    draw_log(&fine, radio);
}
