#include "client/screens/hud/hud.h"

#include "client/render/dashboard.h"
#include "client/screens/match/match.h"
#include "client/screens/match/scoreboard.h"
#include "client/screens/social/social.h"
#include "common/base/util.h"

void hud_print(const Ui *ui, Rect box, HudSize size, Colour colour, Align align, const char *text)
{
    if (!*text)
        return;
    int height = text_size_to_fit(ui->text_size * (int)size / HUD_NORMAL, (int)SDL_utf8strlen(text),
                                  box.width);
    int width = text_width(height, text), spare = box.width - width;
    Rect line = {box.x + (align == ALIGN_LEFT     ? 0
                          : align == ALIGN_CENTRE ? spare / 2
                                                  : spare),
                 box.y + (box.height - height) / 2, width, height};
    /* Unseen against space, the shade keeps the words readable against a sun. */
    canvas_fill(&ui->canvas, line, colour_fade(COLOUR_BLACK, 0.75 * colour_weight(colour) / 256));
    text_draw(&ui->canvas, ui->renderer->font, line.x, line.y,
              (TextStyle){height, colour, ALIGN_LEFT}, text);
}

void hud_banner(App *app, const Ui *ui, Ink ink, double opacity, const char *text)
{
    if (opacity <= 0)
        return;
    /* It cuts no line in half: it covers the whole of a view's caption, or only a page's keys. */
    const OpenScreen *top = app_layer(app, 0);
    bool over_view =
        app->connection.view_state && top && !(top->screen->contexts & CONTEXT_BROWSING);
    Rect strip = {0, 0, ui->canvas.width, ui->cell_height + (over_view ? ui->cell_width : 0)};
    canvas_fill(&ui->canvas, strip, colour_fade(COLOUR_BLACK, opacity));
    hud_print(ui, strip, HUD_SMALL, colour_fade(ui_ink(ui, ink), opacity), ALIGN_CENTRE, text);
}

void hud_inset(Ui *ui)
{
    int margin = ui->cell_width;
    ui->area = (Rect){ui->area.x + margin, ui->area.y + margin, ui->area.width - 2 * margin,
                      ui->area.height - 2 * margin};
}

void hud_draw_cockpit(Ui *ui, const ViewState *view_state, const SpaceView *view)
{
    int width = ui->canvas.width, panel = dashboard_height(width, ui->canvas.height);
    ui->area = (Rect){0, 0, width, ui->canvas.height - panel};
    Canvas window = canvas_part(&ui->canvas, ui->area);
    Canvas dashboard = canvas_part(&ui->canvas, (Rect){0, ui->area.height, width, panel});
    if (view)
        space_draw(&window, ui->renderer, view_state, view);
    dashboard_draw(&dashboard, ui->renderer, view_state);
    hud_inset(ui);
}

void hud_draw_ship(const Ui *ui, Rect box, ObjectType type)
{
    if (box.height < 2 * ui->cell_height || box.width < 2 * ui->cell_height)
        return;
    Canvas stage = canvas_part(&ui->canvas, box);
    Pose pose = space_showroom_pose(ui->renderer, type, ui->time_s);
    space_draw_model(&stage, ui->renderer, type, &pose);
}

const char *hud_view_name(View view)
{
    static const char *const NAMES[VIEW_COUNT] = {"Front view", "Rear view", "Left view",
                                                  "Right view"};
    return NAMES[view];
}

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
        const KillReport *report = &server_state->kills[i];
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

void hud_draw_notice(Ui *ui, const TimedText *notice)
{
    double opacity = timed_text_opacity(notice, ui->time_s, NOTICE_SECONDS);
    hud_print(ui, ui_cut_bottom(ui, 1), HUD_NORMAL, colour_fade(ui_ink(ui, INK_CAUTION), opacity),
              ALIGN_CENTRE, notice->text);
}

void hud_draw_reports(App *app, Ui *ui, const char *caption)
{
    const ServerState *server_state = &app->connection.server_state;
    const Session *session = app->connection.session;
    SessionStats stats = session ? session_stats(session) : (SessionStats){0};
    Rect view = ui->area, top = ui_cut_top(ui, 1);
    hud_print(ui, top, HUD_NORMAL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE, caption);
    draw_own_score(ui, top, &server_state->scores);
    match_overlay_draw(ui, server_state);
    match_offer_ready(ui, &app->connection);
    ui_cut_top(ui, match_overlay_rows(server_state));
    int covered = app->training.advice_bottom - ui->area.y;
    if (covered > 0) { /* the feeds start below a hint */
        ui->area.y += covered;
        ui->area.height -= covered;
    }
    draw_kill_feed(ui, server_state);
    app->showing_net_stats ^= ui_pressed(ui, ACTION_NET_STATS);
    if (app->showing_net_stats)
        draw_net_stats(ui, stats);

    ui_cut_bottom(ui, 1); /* for key hints */
    hud_draw_notice(ui, &server_state->notice);
    social_draw_hud(app, ui);
    if (scoreboard_wanted(ui, server_state))
        scoreboard_draw(ui, server_state);
    ui->area = view;
}
