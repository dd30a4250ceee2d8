/* What the radio and the wing write over other screens. */
#include <stdio.h>

#include "client/screens/hud/hud.h"
#include "client/screens/social/social.h"
#include "common/base/util.h"

enum { FEED_LINES = 4, FEED_WIDTH_PERCENT = 45 /* clear of the sights */ };

/* Takes a row of small text off the top of the area. */
static void print_row(Ui *ui, Colour colour, const char *text)
{
    Rect row = ui->area;
    row.height = ui->cell_height * HUD_SMALL / HUD_NORMAL;
    if (row.height > ui->area.height)
        return;
    hud_print(ui, row, HUD_SMALL, colour, ALIGN_LEFT, text);
    ui->area.y += row.height;
    ui->area.height -= row.height;
}

static void draw_entry(Ui *ui, const RadioEntry *logged)
{
    double opacity = timed_text_opacity(&logged->line, ui->time_s, RADIO_LINE_SECONDS);
    int columns = ui_columns(ui) * HUD_NORMAL / HUD_SMALL;
    for (const char *rest = logged->line.text; *rest && opacity > 0;) {
        char part[UI_TEXT_SIZE];
        const char *start = rest;
        snprintf(part, sizeof part, "%.*s", ui_wrap(&rest, columns), start);
        print_row(ui, colour_fade(ui_ink(ui, radio_ink(logged)), opacity), part);
    }
}

static void draw_mates(Ui *ui, const ViewState *view_state, const MsgWing *wing)
{
    for (int i = 0; i < wing->mate_count; i++) {
        const WingMate *mate = &wing->mates[i];
        if (mate->you)
            continue;
        ShortText where =
            mate->located ? wing_bearing(view_state, mate) : wing_whereabouts(wing, mate);
        print_row(ui, ui_ink(ui, INK_FRIEND),
                  format_text("%s %s  %s", i == 0 ? "★" : "·", mate->name, where.text).text);
    }
}

static ShortText invitation_prompt(const Ui *ui, const MsgWing *wing)
{
    BindingLabel key = ui_keycap(ui, ui->keys->pad_in_use ? ACTION_QUICK_CALLS : ACTION_WING);
    if (!wing->invited)
        return (ShortText){""};
    return format_text("%s invites you to a wing: %s answers", radio_display_name(wing->inviter),
                       key.text);
}

static ShortText wing_prompt(const Ui *ui, const MsgWing *wing)
{
    BindingLabel follow = ui_keycap(ui, ACTION_FOLLOW_LEADER);
    const char *leader = wing->mates[0].name;
    if (wing->follow == FOLLOW_JUMP)
        return format_text("%s has jumped: %s follows", leader, follow.text);
    if (wing->follow == FOLLOW_HYPERSPACE)
        return format_text("%s is bound for %s: %s follows", leader,
                           system_at(wing->follow_system).name, follow.text);
    if (wing->follow == FOLLOW_LOCKED_ON)
        return format_text("Following %s to %s", leader, system_at(wing->follow_system).name);
    return invitation_prompt(ui, wing);
}

void social_draw_hud(ScreenContext *context, Ui *ui)
{
    Radio *radio = &context->connection->server_state.radio;
    const MsgWing *wing = &context->connection->server_state.wing;
    Rect view = ui->area;

    /* Any other screen hides part of the view, so a call waits for it to close. */
    double opacity = !ui->inactive ? radio_show_call(radio, ui->time_s) : 0;
    if (opacity > 0)
        hud_print(ui, ui_cut_bottom(ui, 1), HUD_NORMAL, colour_fade(ui_ink(ui, INK_INFO), opacity),
                  ALIGN_CENTRE, radio->call.text);
    ShortText prompt = wing_prompt(ui, wing);
    if (prompt.text[0])
        hud_print(ui, ui_cut_bottom(ui, 1), HUD_NORMAL, ui_ink(ui, INK_FRIEND), ALIGN_CENTRE,
                  prompt.text);

    ui->area.width = view.width * FEED_WIDTH_PERCENT / 100;
    if (!context->showing_net_stats &&
        (!ui->inactive || screens_at(context->screens, 0)->screen == &SCREEN_CHAT)) {
        radio->feed_shown_s = ui->time_s;
        draw_mates(ui, context->connection->view_state, wing);
        for (int age = min_int(radio_log_count(radio), FEED_LINES) - 1; age >= 0; age--)
            draw_entry(ui, radio_log_line(radio, age));
    }
    ui->area = view;
}

/* Shows the newest line beside the key hints if it fits there, and otherwise as a banner. */
static void draw_ticker(const Connection *connection, const ScreenStack *screens, Ui *ui)
{
    const ServerState *server_state = &connection->server_state;
    const RadioEntry *newest =
        server_state->radio.logged > 0 ? radio_log_line(&server_state->radio, 0) : NULL;
    double opacity = newest ? timed_text_opacity(&newest->line, ui->time_s, RADIO_LINE_SECONDS) : 0;
    ShortText line = invitation_prompt(ui, &server_state->wing);
    bool heard = newest && opacity > 0 && !(newest->kind == RADIO_ENTRY_NEWS && line.text[0]);
    Ink ink = heard ? radio_ink(newest) : INK_FRIEND;
    if (heard)
        line = format_text("%s", newest->line.text);
    else
        opacity = 1;
    if (text_width(ui->text_size * HUD_SMALL / HUD_NORMAL, line.text) <= ui->footer.width)
        hud_print(ui, ui->footer, HUD_SMALL, colour_fade(ui_ink(ui, ink), opacity), ALIGN_RIGHT,
                  line.text);
    else if (line.text[0])
        hud_banner(connection->view_state, screens, ui, ink, opacity, line.text);
}

void social_after_screen(const Connection *connection, ScreenStack *screens, Ui *ui)
{
    const Radio *radio = &connection->server_state.radio;
    if (connection->state != CONNECTION_JOINED)
        return;
    if (ui_pressed(ui, ACTION_CHAT))
        screens_push(screens, &SCREEN_CHAT);
    else if (ui_pressed(ui, ACTION_QUICK_CALLS))
        screens_push(screens, &SCREEN_QUICK_CALLS);
    else if (ui_pressed(ui, ACTION_RADIO_LOG))
        screens_push(screens, &SCREEN_RADIO_LOG);
    else if (radio->mode == MODE_UNIVERSE && ui_pressed(ui, ACTION_WING))
        screens_push(screens, &SCREEN_WING);
    if (radio->feed_shown_s != ui->time_s && ui->footer.height > 0)
        draw_ticker(connection, screens, ui);
}
