/* What is written over the view, for a pilot and for a spectator. */
#include "client/screens/flight/flight.h"
#include "client/screens/hud/hud.h"
#include "client/screens/match/match.h"
#include "client/screens/match/scoreboard.h"
#include "client/screens/social/social.h"
#include "client/screens/training/training.h"
#include "common/base/util.h"

static void draw_own_score(Ui *ui, Rect row, const MsgScores *scores)
{
    for (int i = 0; i < scores->row_count; i++) {
        const ScoreRow *own = &scores->rows[i];
        if (!own->you)
            continue;
        ShortText words =
            format_text("Kills %u  Place %d/%d", own->kills, own->place, scores->pilot_count);
        hud_print(ui, row, HUD_SMALL, ui_ink(ui, INK_ACCENT), ALIGN_LEFT, words.text);
    }
}

static void draw_kill_feed(Ui *ui, const ServerState *server_state)
{
    Rect row = {ui->area.x, ui->area.y, ui->area.width, ui->cell_height * HUD_SMALL / HUD_NORMAL};
    for (int i = 0; i < server_state->kill_count; i++, row.y += row.height) {
        const KillFeedEntry *report = &server_state->kills[i];
        Ink ink = report->kill.you_died     ? INK_WARNING
                  : report->kill.you_killed ? INK_GOOD
                                            : INK_TEXT;
        double opacity = timed_text_opacity(&report->line, ui->time_s, KILL_FEED_SECONDS);
        hud_print(ui, row, HUD_SMALL, colour_fade(ui_ink(ui, ink), opacity), ALIGN_RIGHT,
                  report->line.text);
    }
}

static void draw_net_stats(Ui *ui, SessionStats stats)
{
    const struct {
        const char *label, *unit;
        double value;
    } lines[] = {
        {"Ping", "ms", stats.ping_ms},
        {"Loss", "%", stats.loss_percent},
        {"Down", "kB/s", stats.down_bytes_per_s / 1000},
        {"Up", "kB/s", stats.up_bytes_per_s / 1000},
        {"Ahead", "ms", stats.ahead_ms},
        {"Own fix", "units", stats.own_correction},
        {"Other fix", "units", stats.other_correction},
    };
    Rect row = {ui->area.x, ui->area.y, ui->area.width, ui->cell_height * HUD_SMALL / HUD_NORMAL};
    for (int i = 0; i < COUNT_OF(lines); i++, row.y += row.height) {
        ShortText words =
            format_text("%-9s %6.1f %s", lines[i].label, lines[i].value, lines[i].unit);
        hud_print(ui, row, HUD_SMALL, ui_ink(ui, INK_INFO), ALIGN_LEFT, words.text);
    }
}

void flight_draw_overlay(ScreenContext *context, Ui *ui, const char *caption)
{
    const ServerState *server_state = &context->connection->server_state;
    const Session *session = context->connection->session;
    SessionStats stats = session ? session_stats(session) : (SessionStats){0};
    Rect view = ui->area, top = ui_cut_top(ui, 1);
    hud_print(ui, top, HUD_NORMAL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE, caption);
    draw_own_score(ui, top, &server_state->scores);
    match_overlay_draw(ui, server_state);
    match_handle_ready_key(ui, context->connection);
    ui_cut_top(ui, match_overlay_rows(server_state));
    int covered = context->training->advice_bottom - ui->area.y;
    if (covered > 0) { /* the feeds start below a hint */
        ui->area.y += covered;
        ui->area.height -= covered;
    }
    draw_kill_feed(ui, server_state);
    context->showing_net_stats ^= ui_pressed(ui, ACTION_NET_STATS);
    if (context->showing_net_stats)
        draw_net_stats(ui, stats);

    ui_cut_bottom(ui, 1); /* for key hints */
    hud_draw_notice(ui, &server_state->notice);
    social_draw_hud(context, ui);
    if (scoreboard_wanted(ui, server_state))
        scoreboard_draw(ui, server_state);
    ui->area = view;
}
