/* What the radio and the wing write over other screens. */
#include <stdio.h>

#include "client/screens/hud.h"
#include "client/screens/social/social.h"
#include "common/util.h"

enum { FEED_LINES = 4 };

static int small_row(const Ui *ui)
{
    return ui->cell_height * HUD_SMALL / HUD_NORMAL;
}

/* Wraps a line of the log upward from the foot of the area, which it shortens. */
static void draw_logged(Ui *ui, const Logged *logged)
{
    double opacity = line_opacity(&logged->line, ui->time_s, RADIO_LINE_SECONDS);
    if (opacity <= 0)
        return;
    int columns = ui->area.width / max_int(text_advance(ui->text_size * HUD_SMALL / HUD_NORMAL), 1);
    int height = ui_text_rows(logged->line.text, columns) * small_row(ui);
    if (height > ui->area.height)
        return;
    ui->area.height -= height;
    Rect row = {ui->area.x, ui->area.y + ui->area.height, ui->area.width, small_row(ui)};
    for (const char *rest = logged->line.text; *rest; row.y += row.height) {
        char part[UI_TEXT_SIZE];
        const char *start = rest;
        snprintf(part, sizeof part, "%.*s", ui_wrap(&rest, columns), start);
        hud_print(ui, row, HUD_SMALL, colour_fade(ui_ink(ui, radio_ink(logged)), opacity),
                  ALIGN_LEFT, part);
    }
}

static void draw_mates(Ui *ui, const Sky *sky, const MsgWing *wing)
{
    Rect row = {ui->area.x, ui->area.y, ui->area.width, small_row(ui)};
    for (int i = 0; i < wing->mate_count; i++) {
        const WingMate *mate = &wing->mates[i];
        if (mate->you)
            continue;
        Line where = mate->located ? wing_bearing(sky, mate) : wing_whereabouts(wing, mate);
        char text[UI_TEXT_SIZE];
        snprintf(text, sizeof text, "%s %s  %s", i == 0 ? "★" : "·", mate->name, where.text);
        hud_print(ui, row, HUD_SMALL, ui_ink(ui, INK_FRIEND), ALIGN_LEFT, text);
        row.y += row.height;
    }
}

static Line wing_prompt(const Ui *ui, const MsgWing *wing)
{
    Line prompt = {0};
    BindingLabel follow = ui_keycap(ui, ACTION_FOLLOW_LEADER);
    const char *leader = wing->mates[0].name;
    if (wing->follow == FOLLOW_JUMP)
        line_set(&prompt, 0, "%s has jumped: %s follows", leader, follow.text);
    else if (wing->follow == FOLLOW_HYPERSPACE)
        line_set(&prompt, 0, "%s is bound for %s: %s follows", leader,
                 system_at(wing->follow_system).name, follow.text);
    else if (wing->follow == FOLLOW_LOCKED_ON)
        line_set(&prompt, 0, "Following %s to %s", leader, system_at(wing->follow_system).name);
    else if (wing->invited)
        line_set(&prompt, 0, "%s invites you to a wing: %s answers",
                 radio_name_shown(wing->inviter),
                 ui_keycap(ui, ui->keys->pad_in_use ? ACTION_QUICK_CALLS : ACTION_WING).text);
    return prompt;
}

void social_draw_hud(App *app, Ui *ui)
{
    Radio *radio = &app->connection.told.radio;
    const MsgWing *wing = &app->connection.told.wing;
    Rect view = ui->area;
    if (!app->showing_net_figures)
        draw_mates(ui, app->connection.sky, wing);

    /* Any other screen hides the middle of the view, so a call waits for it to close. */
    bool in_view = !ui->inert || app_layer(app, 0)->screen == &SCREEN_CHAT;
    double opacity = in_view ? radio_show_call(radio, ui->time_s) : 0;
    if (opacity > 0)
        hud_print(ui, ui_cut_bottom(ui, 1), HUD_NORMAL, colour_fade(ui_ink(ui, INK_INFO), opacity),
                  ALIGN_CENTRE, radio->call.text);
    Line prompt = wing_prompt(ui, wing);
    if (prompt.text[0])
        hud_print(ui, ui_cut_bottom(ui, 1), HUD_NORMAL, ui_ink(ui, INK_FRIEND), ALIGN_CENTRE,
                  prompt.text);

    if (in_view) {
        radio->feed_shown_s = ui->time_s;
        for (int age = 0; age < min_int(radio_log_count(radio), FEED_LINES); age++)
            draw_logged(ui, radio_log_line(radio, age));
    }
    ui->area = view;
}

void social_everywhere(App *app, Ui *ui)
{
    const Radio *radio = &app->connection.told.radio;
    if (app->connection.state != CONNECTION_JOINED)
        return;
    if (ui_pressed(ui, ACTION_CHAT))
        app_push(app, &SCREEN_CHAT);
    else if (ui_pressed(ui, ACTION_QUICK_CALLS))
        app_push(app, &SCREEN_QUICK_CALLS);
    else if (ui_pressed(ui, ACTION_RADIO_LOG))
        app_push(app, &SCREEN_RADIO_LOG);
    else if (radio->mode == MODE_UNIVERSE && ui_pressed(ui, ACTION_WING))
        app_push(app, &SCREEN_WING);

    if (radio->logged > 0 && radio->feed_shown_s != ui->time_s) {
        const Logged *newest = radio_log_line(radio, 0);
        double opacity = line_opacity(&newest->line, ui->time_s, RADIO_LINE_SECONDS);
        ui->area = canvas_bounds(&ui->canvas);
        hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL,
                  colour_fade(ui_ink(ui, radio_ink(newest)), opacity), ALIGN_CENTRE,
                  newest->line.text);
    }
}
