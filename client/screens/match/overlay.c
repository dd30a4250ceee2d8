/* The writing that a match puts over the view. */
#include <stdio.h>

#include "client/screens/hud.h"
#include "client/screens/match/match.h"

enum { CLOCK_COLUMNS = 9, ROWS_TO_CLEAR_SIGHTS = 10, HURRY_SECONDS = 30 };

static Words score_words(const MatchNews *news, Team team)
{
    const DuelSeat *seat = &news->duel.seats[team];
    int target = duel_setup_hits_to_win(&seat->setup);
    const char *away = seat->away ? " (away)" : "";
    if (!news->duelling)
        return words_format("%s%s %u", team_name(team),
                            team == news->state.your_team ? " (you)" : "",
                            news->state.team_scores[team]);
    if (target)
        return words_format("%s%s %u/%d", seat->name, away, seat->hits, target);
    return words_format("%s%s %u", seat->name, away, seat->hits);
}

/* The clock, with a side's score on each hand of it. */
static void draw_strip(Ui *ui, const ServerState *server_state)
{
    const MatchNews *news = &server_state->match;
    Rect row = ui_cut_top(ui, 1);
    int seconds = match_news_seconds_left(news, ui->time_s);
    Words clock = words_clock(seconds);
    if (news->state.phase == PHASE_PLAY && news->state.ticks_left > 0)
        hud_print(ui, row, HUD_SMALL, ui_ink(ui, seconds <= HURRY_SECONDS ? INK_CAUTION : INK_DIM),
                  ALIGN_CENTRE, clock.text);
    if (!news->duelling && server_state->welcome.mode != MODE_TEAMS)
        return;
    int width = (row.width - CLOCK_COLUMNS * ui->cell_width) / 2;
    for (Team team = 0; team < TEAM_COUNT; team++) {
        bool left = team == TEAM_CYAN;
        Rect box = {left ? row.x : row.x + row.width - width, row.y, width, row.height};
        hud_print(ui, box, HUD_SMALL, ui_ink(ui, team_ink(team)), left ? ALIGN_RIGHT : ALIGN_LEFT,
                  score_words(news, team).text);
    }
}

static void draw_banner(Ui *ui, Ink ink, const char *headline, const char *detail)
{
    ui_cut_top(ui, (ui_rows(ui) - ROWS_TO_CLEAR_SIGHTS) / 4);
    hud_print(ui, ui_cut_top(ui, 2), HUD_LARGE, ui_ink(ui, ink), ALIGN_CENTRE, headline);
    hud_print(ui, ui_cut_top(ui, 1), HUD_NORMAL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE, detail);
}

static void draw_warm_up(Ui *ui, const MatchNews *news)
{
    const MsgMatch *state = &news->state;
    Words clock = {""};
    if (state->ticks_left > 0)
        clock = words_format(", starting in %d s", match_news_seconds_left(news, ui->time_s));
    Words count =
        words_format("Warm-up: %d of %d ready%s", state->people_ready, state->people, clock.text);
    hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL, ui_ink(ui, INK_CAUTION), ALIGN_CENTRE, count.text);
    Words prompt = words_format("Press %s when you are ready", ui_keycap(ui, ACTION_READY).text);
    if (state->you_fly && !state->you_ready)
        hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE,
                  prompt.text);
}

static void draw_duel_ending(Ui *ui, const MatchNews *news)
{
    const MsgMatch *state = &news->state;
    Words verdict = match_news_verdict(news);
    const char *detail = verdict.text;
    if (!state->verdict.winner[0])
        draw_banner(ui, INK_CAUTION, state->verdict.ending == ENDING_VOID ? "VOID" : "DRAW",
                    detail);
    else if (!state->you_fly)
        draw_banner(ui, INK_ACCENT, detail, "");
    else if (state->you_won)
        draw_banner(ui, INK_GOOD, "WINNER!", detail);
    else
        draw_banner(ui, INK_WARNING, "GAME OVER", detail);
}

void match_overlay_draw(Ui *ui, const ServerState *server_state)
{
    const MatchNews *news = &server_state->match;
    Rect view = ui->area;
    if (news->state.phase == PHASE_LOBBY && !news->duelling)
        draw_warm_up(ui, news);
    else if (news->state.phase >= PHASE_LAUNCH)
        draw_strip(ui, server_state);

    if (news->state.paused)
        draw_banner(ui, INK_CAUTION, "PAUSED", "by the organiser");
    else if (news->state.phase == PHASE_LAUNCH)
        draw_banner(ui, INK_ACCENT, "STAND BY", "");
    else if (news->state.phase == PHASE_ENDING && news->duelling)
        draw_duel_ending(ui, news);
    ui->area = view;
}

int match_overlay_rows(const ServerState *server_state)
{
    const MatchNews *news = &server_state->match;
    if (news->state.phase == PHASE_LOBBY && !news->duelling)
        return 2;
    return news->state.phase >= PHASE_LAUNCH;
}

void match_offer_ready(Ui *ui, Connection *connection)
{
    const MsgMatch *state = &connection->server_state.match.state;
    if (state->phase == PHASE_LOBBY && ui_pressed(ui, ACTION_READY))
        connection_send(connection, &(Message){MSG_READY, .ready = {!state->you_ready}});
}
