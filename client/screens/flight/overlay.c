/* What is written over the view, for a pilot and for a spectator. */
#include "client/screens/flight/flight.h"
#include "client/screens/match/match.h"
#include "client/screens/match/scoreboard.h"
#include "client/screens/social/social.h"
#include "common/base/util.h"

static void draw_own_score(Hud *hud, const MsgScores *scores)
{
    for (int i = 0; i < scores->row_count; i++) {
        const ScoreRow *own = &scores->rows[i];
        if (!own->you)
            continue;
        ShortText words =
            format_text("Kills %u  Place %d/%d", own->kills, own->place, scores->pilot_count);
        hud_write(hud, HUD_LEFT, HUD_SMALL, ui_ink(hud->ui, INK_ACCENT), words.text);
    }
}

static void draw_kill_feed(Hud *hud, const ServerState *server_state)
{
    const Ui *ui = hud->ui;
    for (int i = 0; i < server_state->kill_count; i++) {
        const KillFeedEntry *report = &server_state->kills[i];
        Ink ink = report->kill.you_died     ? INK_WARNING
                  : report->kill.you_killed ? INK_GOOD
                                            : INK_TEXT;
        double opacity = timed_text_opacity(&report->line, ui->time_s, KILL_FEED_SECONDS);
        hud_write(hud, HUD_RIGHT, HUD_SMALL, colour_fade(ui_ink(ui, ink), opacity),
                  report->line.text);
    }
}

static void draw_net_stats(Hud *hud, SessionStats stats)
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
    for (int i = 0; i < COUNT_OF(lines); i++) {
        ShortText words =
            format_text("%-9s %6.1f %-5s", lines[i].label, lines[i].value, lines[i].unit);
        hud_write(hud, HUD_RIGHT, HUD_SMALL, ui_ink(hud->ui, INK_INFO), words.text);
    }
}

static void draw_toast(Hud *hud, Toast *toast, double now_s)
{
    Colour colour = colour_fade(ui_ink(hud->ui, INK_INFO), toast_take(toast, now_s));
    if (!hud_write(hud, HUD_TOP, HUD_SMALL, colour, toast->message.text))
        hud_write(hud, HUD_RIGHT, HUD_SMALL, colour, toast->message.text);
}

void flight_draw_essentials(const ServerState *server_state, Hud *hud, const char *caption)
{
    hud_write(hud, HUD_TOP, HUD_NORMAL, ui_ink(hud->ui, INK_TEXT), caption);
    draw_own_score(hud, &server_state->scores);
    match_draw_clock(hud, server_state);
    hud_write_notice(hud, &server_state->notice);
}

void flight_draw_messages(ScreenContext *context, Hud *hud)
{
    const ServerState *server_state = &context->connection->server_state;
    const Session *session = context->connection->session;
    if (social_view_is_clear(context->screens, hud->ui))
        draw_toast(hud, context->toast, context->now_s);
    match_draw_verdict(hud, &server_state->match);
    match_handle_ready_key(hud->ui, context->connection);
    social_draw_hud(context, hud);
    context->showing_net_stats ^= ui_pressed(hud->ui, ACTION_NET_STATS);
    if (context->showing_net_stats)
        draw_net_stats(hud, session ? session_stats(session) : (SessionStats){0});
    draw_kill_feed(hud, server_state);
}

void flight_end_hud(const ServerState *server_state, Hud *hud)
{
    hud_draw_labels(hud);
    if (scoreboard_wanted(hud->ui, server_state))
        scoreboard_draw(hud->ui, server_state);
}
