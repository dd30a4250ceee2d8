/* What a career adds to the cockpit: countdowns, the destination and Trumbles. */
#include <math.h>

#include "client/screens/career/career.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"
#include "client/screens/career/trumble.h"
#include "client/screens/training/training.h"

enum { TRUMBLES_SHOWN_MAX = 24 };

static int countdown_value(const ViewState *view_state)
{
    return view_state ? view_state->cockpit.countdown : 0;
}

void cockpit_toggle_countdown(Connection *connection, ScreenStack *screens, OrderKind kind)
{
    CareerState *career_state = &connection->server_state.career_state;
    if (countdown_value(connection->view_state) > 0) {
        request_order(connection, ORDER_CANCEL_COUNTDOWN, 0);
    } else if (kind == ORDER_HYPERSPACE && !career_state_has_destination(career_state)) {
        timed_text_set(&connection->server_state.notice, connection->updated_s,
                       "CHOOSE A DESTINATION");
        page_open(screens, &PAGE_SHORT_CHART);
    } else {
        request_order(connection, kind,
                      kind == ORDER_HYPERSPACE ? career_state_target(career_state) : 0);
    }
}

static ShortText countdown_purpose(const ServerState *server_state)
{
    MsgOrder order = server_state->career_state.countdown;
    if (server_state->wing.follow == FOLLOW_LOCKED_ON)
        order = (MsgOrder){ORDER_HYPERSPACE, server_state->wing.follow_system.index};
    switch (order.kind) {
    case ORDER_HYPERSPACE:
        return format_text("Hyperspace - %s",
                           server_state->career_state.galaxy.systems[order.what].name);
    case ORDER_GALACTIC_JUMP:
        return (ShortText){"Galactic hyperspace"};
    case ORDER_SELF_DESTRUCT:
        return (ShortText){"Self-destruct"};
    default: /* it was started before this login */
        return (ShortText){"Countdown"};
    }
}

ShortText cockpit_countdown_text(const Connection *connection)
{
    if (countdown_value(connection->view_state) == 0)
        return (ShortText){""};
    return format_upper(format_text("%s  %d", countdown_purpose(&connection->server_state).text,
                                    countdown_value(connection->view_state))
                            .text);
}

/* One more Trumble appears on the screen each time that the colony grows by half. */
static void draw_trumbles(const Ui *ui, int colony)
{
    Canvas glass = canvas_part(&ui->canvas, ui->area);
    int shown = colony ? min_int(1 + (int)(log(colony) / log(1.5)), TRUMBLES_SHOWN_MAX) : 0;
    for (int i = 0; i < shown; i++) {
        double time_s = ui->time_s + 100 * i;
        double crawled = (time_s + 0.3 * sin(time_s * 3)) * (0.05 + 0.004 * i);
        Point at = {glass.width * (0.5 + 0.46 * sin(crawled + i)),
                    glass.height * (0.5 + 0.44 * sin(crawled * 1.37 + 2 * i))};
        trumble_draw(&glass, at, ui->cell_height * (0.6 + 0.1 * (i % 4)), time_s,
                     ui_ink(ui, i % 2 ? INK_CAUTION : INK_EXHAUST));
    }
}

/* Where the ship is, and where the hyperspace key would take it. */
static ShortText whereabouts(const CareerState *career_state)
{
    const char *here = career_state->commander.in_witchspace
                           ? "Witchspace"
                           : career_state_here(career_state)->name;
    if (!career_state_has_destination(career_state))
        return format_text("%s", here);
    return format_text("%s → %s", here,
                       career_state->galaxy.systems[career_state_target(career_state)].name);
}

/* Draws a key hint at the right of the footer. The key is handled elsewhere. */
static void draw_key(Ui *ui, Action action, const char *label)
{
    Rect *row = &ui->footer;
    BindingLabel key = ui_keycap(ui, action);
    int width =
        text_width(ui->text_size, key.text) + text_width(ui->text_size, label) + 2 * ui->cell_width;
    row->width -= width;
    Rect box = {row->x + row->width, row->y, width, row->height};
    int cap = ui_draw_keycap(ui, box, key.text, 1) + ui->cell_width / 2;
    hud_print(ui, (Rect){box.x + cap, box.y, width - cap, box.height}, HUD_SMALL,
              ui_ink(ui, INK_DIM), ALIGN_LEFT, label);
}

/* Shows the key that stops the docking computer. Until the pilot's first promotion, also shows the
 * keys for getting from one station to the next. */
static void draw_travel_keys(const Connection *connection, const Training *training, Ui *ui)
{
    const CareerState *career_state = &connection->server_state.career_state;
    const Commander *commander = &career_state->commander;
    const Sensors *sensors = &connection->view_state->sensors;
    bool in_safe_zone = connection->view_state->cockpit.lamps & LAMP_SAFE_ZONE;
    if (ui->inactive || training->course != COURSE_NONE)
        return;
    if (connection->view_state->cockpit.lamps & LAMP_AUTOPILOT) {
        draw_key(ui, ACTION_DOCKING_OFF, "Take over from the docking computer");
        return;
    }
    if (rank_for_points(commander_points(commander)) > RANK_HARMLESS)
        return;
    if (countdown_value(connection->view_state) > 0) {
        draw_key(ui, ACTION_HYPERSPACE, "Stop the countdown");
        return;
    }
    if (!ui->keys->pad_in_use)
        draw_key(ui, ACTION_SHORT_CHART, "Chart");
    if (career_state->jobs.rules.play.places && !commander->in_witchspace)
        draw_key(ui, ACTION_NEXT_PLACE, "Places");
    if (voyage_jump_range(commander, (uint8_t)career_state_target(career_state)) == JUMP_IN_RANGE)
        draw_key(ui, ACTION_HYPERSPACE, "Hyperspace");
    else if (!sensors->mass_locked && !in_safe_zone)
        draw_key(ui, ACTION_JUMP, "Jump ahead");
    else if (in_safe_zone && !sensors->docking_refused &&
             commander_has(commander, FITTING_DOCKING_COMPUTER))
        draw_key(ui, ACTION_DOCKING_ON, "Dock");
}

static void draw_legal_status(const CareerState *career_state, Hud *hud)
{
    LegalStatus status = legal_status(career_state->commander.legal_record);
    ShortText text = format_text("%s%s", career_state_is_novice(career_state) ? "Novice · " : "",
                                 legal_status_name(status));
    hud_write(hud, HUD_RIGHT, HUD_SMALL,
              ui_ink(hud->ui, status == LEGAL_CLEAN ? INK_INFO : page_legal_ink(status)),
              text.text);
}

void career_draw_header(const CareerState *career_state, Hud *hud)
{
    const Ui *ui = hud->ui;
    if (!career_state->open)
        return;
    double flash = (career_state->flash_until_s - ui->time_s) / BOMB_FLASH_SECONDS;
    if (flash > 0 && !ui->renderer->style.reduced_flashing)
        canvas_fill(&ui->canvas, canvas_bounds(&ui->canvas),
                    colour_fade(COLOUR_WHITE, flash * flash * 0.8));
    draw_trumbles(ui, career_state->commander.trumbles);
    hud_write(hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, INK_INFO), whereabouts(career_state).text);
    draw_legal_status(career_state, hud);
}

static void draw_milestone(const CareerState *career_state, Hud *hud)
{
    static const Ink INKS[MILESTONE_COUNT] = {INK_WARNING, INK_GOOD, INK_CAUTION};
    MilestoneKind kind = milestones_showing(career_state->milestones, hud->ui->time_s);
    if (kind == MILESTONE_COUNT)
        return;
    const Milestone *milestone = &career_state->milestones[kind];
    double opacity = timed_text_opacity(&milestone->detail, hud->ui->time_s, MILESTONE_SECONDS);
    hud_headline(hud, colour_fade(ui_ink(hud->ui, INKS[kind]), opacity), milestone->headline,
                 milestone->detail.text);
}

void career_draw_hud(const Connection *connection, const Training *training, Hud *hud)
{
    const CareerState *career_state = &connection->server_state.career_state;
    if (!career_state->open)
        return;
    draw_travel_keys(connection, training, hud->ui);
    Ink ink = career_state->countdown.kind == ORDER_SELF_DESTRUCT ? INK_WARNING : INK_ACCENT;
    hud_headline(hud, ui_ink(hud->ui, ink), cockpit_countdown_text(connection).text, "");
    draw_milestone(career_state, hud);
}
