/* What the radio and the wing write over other screens. */
#include "client/screens/social/social.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { FEED_LINES = 4, GAUGE_COLUMNS = 4 };

/* The newest lines that there is room for, oldest first. */
static void draw_feed(Hud *hud, const Radio *radio)
{
    int count = 0, room = hud->free[HUD_LEFT].height;
    for (; count < min_int(radio_log_count(radio), FEED_LINES); count++) {
        room -= hud_text_height(hud, HUD_LEFT, HUD_SMALL, radio_log_line(radio, count)->line.text);
        if (room < 0)
            break;
    }
    for (int age = count - 1; age >= 0; age--) {
        const RadioEntry *logged = radio_log_line(radio, age);
        double opacity = timed_text_opacity(&logged->line, hud->ui->time_s, RADIO_LINE_SECONDS);
        hud_write(hud, HUD_LEFT, HUD_SMALL,
                  colour_fade(ui_ink(hud->ui, radio_ink(logged)), opacity), logged->line.text);
    }
}

/* Two thin bars, shields over energy. */
static void draw_gauges(const Ui *ui, Rect box, const MateCondition *condition)
{
    const uint8_t levels[] = {condition->shields, condition->energy};
    int height = max_int(box.height / 4, 2);
    for (int i = 0; i < COUNT_OF(levels); i++) {
        Rect bar = {box.x, box.y + box.height / 6 + i * (height + height / 2), box.width, height};
        ui_meter(ui, bar, (double)levels[i] / MATE_GAUGE_STEPS,
                 levels[i] <= MATE_GAUGE_STEPS / 4 ? INK_WARNING : INK_FRIEND);
    }
}

static void draw_mates(Hud *hud, const ViewState *view_state, const MsgWing *wing,
                       const Friends *friends)
{
    int size = hud_text_size(hud->ui, HUD_SMALL), column = text_advance(size);
    for (int i = 0; i < wing->mate_count; i++) {
        const WingMate *mate = &wing->mates[i];
        const MateCondition *condition = &friends->condition.mates[i];
        if (mate->you)
            continue;
        bool gauged = wing_mate_at(wing, friends, i) && condition->energy > 0;
        int indent = gauged ? (GAUGE_COLUMNS + 1) * column : 0;
        ShortText where =
            mate->located ? wing_bearing(view_state, mate) : wing_whereabouts(wing, mate);
        ShortText line = format_text("%s %s  %s", i == 0 ? "★" : "·", mate->name, where.text);
        int width = min_int(indent + text_width(size, line.text), hud->free[HUD_LEFT].width);
        Rect row = hud_take(hud, HUD_LEFT, width, size);
        if (row.height == 0)
            return;
        if (gauged)
            draw_gauges(hud->ui, (Rect){row.x, row.y, GAUGE_COLUMNS * column, size}, condition);
        hud_print(hud->ui, (Rect){row.x + indent, row.y, row.width - indent, row.height}, HUD_SMALL,
                  ui_ink(hud->ui, gauged && condition->attacked ? INK_WARNING : INK_FRIEND),
                  ALIGN_LEFT, line.text);
    }
}

const Contact *wing_target(const Connection *connection)
{
    const ServerState *server_state = &connection->server_state;
    const MsgWingCondition *condition = &server_state->friends.condition;
    bool named = wing_mate_at(&server_state->wing, &server_state->friends, condition->target_of);
    return named && connection->view_state
               ? view_state_contact(connection->view_state, condition->target)
               : NULL;
}

static void draw_wing_target(Hud *hud, const Connection *connection)
{
    const ServerState *server_state = &connection->server_state;
    const Contact *target = wing_target(connection);
    if (target)
        hud_write(
            hud, HUD_LEFT, HUD_SMALL, ui_ink(hud->ui, INK_ACCENT),
            format_text("%s's target: %s",
                        server_state->wing.mates[server_state->friends.condition.target_of].name,
                        object_spec(target->type)->name)
                .text);
}

ShortText wing_invitation_prompt(const Ui *ui, const MsgWing *wing)
{
    BindingLabel key = ui_keycap(ui, ui->keys->pad_in_use ? ACTION_QUICK_CALLS : ACTION_WING);
    if (!wing->invited)
        return (ShortText){""};
    return format_text("%s invites you to a wing: %s answers", radio_display_name(wing->inviter),
                       key.text);
}

static ShortText wing_prompt(const Ui *ui, const MsgWing *wing, const Friends *friends)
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
    const WingMate *stray = wing_mate_at(wing, friends, friends->condition.rejoins);
    if (stray && !wing->invited)
        return format_text("%s rejoins %s", follow.text, stray->name);
    return wing_invitation_prompt(ui, wing);
}

bool social_view_is_clear(const ScreenStack *screens, const Ui *ui)
{
    return !ui->inactive || social_strip_is_open(screens);
}

void social_draw_hud(ScreenContext *context, Hud *hud)
{
    const Ui *ui = hud->ui;
    Radio *radio = &context->connection->server_state.radio;
    const MsgWing *wing = &context->connection->server_state.wing;
    const Friends *friends = &context->connection->server_state.friends;
    hud_write(hud, HUD_BOTTOM, HUD_NORMAL, ui_ink(ui, INK_FRIEND),
              wing_prompt(ui, wing, friends).text);

    /* Any other screen hides part of the view, so a call waits for it to close. */
    double opacity = !ui->inactive ? radio_show_call(radio, ui->time_s) : 0;
    Colour colour = colour_fade(ui_ink(ui, INK_INFO), opacity);
    if (!hud_write(hud, HUD_BOTTOM, HUD_SMALL, colour, radio->call.text))
        hud_write(hud, HUD_LEFT, HUD_SMALL, colour, radio->call.text);

    if (social_view_is_clear(context->screens, ui)) {
        radio->feed_shown_s = ui->time_s;
        draw_mates(hud, context->connection->view_state, wing, friends);
        draw_wing_target(hud, context->connection);
        draw_feed(hud, radio);
    }
}

/* Shows the newest line beside the key hints if it fits there. Otherwise it is a banner, or is
 * shortened on a page, whose tabs leave no room for one. */
static void draw_ticker(const Connection *connection, bool on_page, Ui *ui)
{
    const ServerState *server_state = &connection->server_state;
    const RadioEntry *newest = radio_fresh_line(&server_state->radio, ui->time_s);
    double opacity = newest ? timed_text_opacity(&newest->line, ui->time_s, RADIO_LINE_SECONDS) : 0;
    ShortText line = wing_invitation_prompt(ui, &server_state->wing);
    bool heard = newest && !(newest->kind == RADIO_ENTRY_NEWS && line.text[0]);
    Ink ink = heard ? radio_ink(newest) : INK_FRIEND;
    if (heard)
        line = format_text("%s", newest->line.text);
    else
        opacity = 1;
    if (text_width(ui->text_size * HUD_SMALL / HUD_NORMAL, line.text) <= ui->footer.width)
        hud_print(ui, ui->footer, HUD_SMALL, colour_fade(ui_ink(ui, ink), opacity), ALIGN_RIGHT,
                  line.text);
    else if (on_page)
        ui_print(ui, ui->footer, colour_fade(ui_ink(ui, ink), opacity), ALIGN_RIGHT, line.text);
    else if (line.text[0])
        hud_banner(ui, ink, opacity, line.text);
}

void social_after_screen(const Connection *connection, ScreenStack *screens, Ui *ui)
{
    const Radio *radio = &connection->server_state.radio;
    if (connection->state != CONNECTION_JOINED)
        return;
    const OpenScreen *top = screens_at(screens, 0);
    bool still_on_top = top && &top->memory == ui->memory;
    if (ui_pressed(ui, ACTION_CHAT))
        screens_push(screens, &SCREEN_CHAT);
    else if (ui_pressed(ui, ACTION_QUICK_CALLS))
        screens_push(screens, ui->keys->contexts & CONTEXT_FLYING ? &SCREEN_QUICK_CALLS_IN_FLIGHT
                                                                  : &SCREEN_QUICK_CALLS);
    else if (ui_pressed(ui, ACTION_RADIO_LOG))
        screens_push(screens, &SCREEN_RADIO_LOG);
    else if (radio->mode == MODE_UNIVERSE && ui_pressed(ui, ACTION_WING))
        screens_push(screens, &SCREEN_WING);
    if (still_on_top && radio->feed_shown_s != ui->time_s && ui->footer.height > 0)
        draw_ticker(connection, top->screen->contexts & CONTEXT_DOCKED, ui);
}
