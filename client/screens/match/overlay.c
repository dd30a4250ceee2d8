/* The text that a match draws over the view. */
#include <stdio.h>

#include "client/screens/hud/hud.h"
#include "client/screens/match/match.h"

enum { CLOCK_COLUMNS = 9, ROWS_TO_CLEAR_SIGHTS = 10, HURRY_SECONDS = 30 };

static ShortText score_text(const MatchStatus *status, Team team)
{
    const DuelSeat *seat = &status->duel.seats[team];
    int target = duel_setup_hits_to_win(&seat->setup);
    const char *away = seat->away ? " (away)" : "";
    if (!status->duelling)
        return format_text("%s%s %u", team_name(team),
                           team == status->state.your_team ? " (you)" : "",
                           status->state.team_scores[team]);
    if (target)
        return format_text("%s%s %u/%d", seat->name, away, seat->hits, target);
    return format_text("%s%s %u", seat->name, away, seat->hits);
}

/* The clock, with a team's score on each side of it. */
static void draw_clock_and_scores(Ui *ui, const ServerState *server_state)
{
    const MatchStatus *status = &server_state->match;
    Rect row = ui_cut_top(ui, 1);
    int seconds = match_status_seconds_left(status, ui->time_s);
    ShortText clock = format_clock(seconds);
    if (status->state.phase == PHASE_PLAY && status->state.ticks_left > 0)
        hud_print(ui, row, HUD_SMALL, ui_ink(ui, seconds <= HURRY_SECONDS ? INK_CAUTION : INK_DIM),
                  ALIGN_CENTRE, clock.text);
    if (!status->duelling && server_state->welcome.mode != MODE_TEAMS)
        return;
    int width = (row.width - CLOCK_COLUMNS * ui->cell_width) / 2;
    for (Team team = 0; team < TEAM_COUNT; team++) {
        bool left = team == TEAM_CYAN;
        Rect box = {left ? row.x : row.x + row.width - width, row.y, width, row.height};
        hud_print(ui, box, HUD_SMALL, ui_ink(ui, team_ink(team)), left ? ALIGN_RIGHT : ALIGN_LEFT,
                  score_text(status, team).text);
    }
}

static void draw_banner(Ui *ui, Ink ink, const char *headline, const char *detail)
{
    ui_cut_top(ui, (ui_rows(ui) - ROWS_TO_CLEAR_SIGHTS) / 4);
    hud_print(ui, ui_cut_top(ui, 2), HUD_LARGE, ui_ink(ui, ink), ALIGN_CENTRE, headline);
    hud_print(ui, ui_cut_top(ui, 1), HUD_NORMAL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE, detail);
}

static void draw_warm_up(Ui *ui, const MatchStatus *status)
{
    const MsgMatch *state = &status->state;
    ShortText clock = {""};
    if (state->ticks_left > 0)
        clock = format_text(", starting in %d s", match_status_seconds_left(status, ui->time_s));
    ShortText count =
        format_text("Warm-up: %d of %d ready%s", state->people_ready, state->people, clock.text);
    hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL, ui_ink(ui, INK_CAUTION), ALIGN_CENTRE, count.text);
    ShortText prompt = format_text("Press %s when you are ready", ui_keycap(ui, ACTION_READY).text);
    if (state->you_fly && !state->you_ready)
        hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE,
                  prompt.text);
}

static void draw_duel_ending(Ui *ui, const MatchStatus *status)
{
    const MsgMatch *state = &status->state;
    ShortText verdict = match_status_verdict(status);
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
    const MatchStatus *status = &server_state->match;
    Rect view = ui->area;
    if (status->state.phase == PHASE_LOBBY && !status->duelling)
        draw_warm_up(ui, status);
    else if (status->state.phase >= PHASE_LAUNCH)
        draw_clock_and_scores(ui, server_state);

    if (status->state.paused)
        draw_banner(ui, INK_CAUTION, "PAUSED", "by the organiser");
    else if (status->state.phase == PHASE_LAUNCH)
        draw_banner(ui, INK_ACCENT, "STAND BY", "");
    else if (status->state.phase == PHASE_ENDING && status->duelling)
        draw_duel_ending(ui, status);
    ui->area = view;
}

int match_overlay_rows(const ServerState *server_state)
{
    const MatchStatus *status = &server_state->match;
    if (status->state.phase == PHASE_LOBBY && !status->duelling)
        return 2;
    return status->state.phase >= PHASE_LAUNCH;
}

void match_handle_ready_key(Ui *ui, Connection *connection)
{
    const MsgMatch *state = &connection->server_state.match.state;
    if (state->phase == PHASE_LOBBY && ui_pressed(ui, ACTION_READY))
        connection_send(connection, &(Message){MSG_READY, .ready = {!state->you_ready}});
}
