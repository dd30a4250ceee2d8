/* The text that a match draws over the view. */
#include <stdio.h>

#include "client/screens/match/match.h"
#include "common/base/util.h"

enum { CLOCK_COLUMNS = 9, HURRY_SECONDS = 30 };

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
    return format_text("%s%s", seat->name, away);
}

/* The damage that each has dealt, which decides a duel on time, and the state of the series. */
static void draw_duel_line(Hud *hud, const MatchStatus *status)
{
    const MsgDuel *duel = &status->duel;
    const DuelSeat *cyan = &duel->seats[TEAM_CYAN], *gold = &duel->seats[TEAM_GOLD];
    hud_write(hud, HUD_TOP, HUD_SMALL, ui_ink(hud->ui, INK_TEXT),
              format_text("%u · damage dealt · %u", cyan->damage, gold->damage).text);
    if (duel->best_of > 1)
        hud_write(hud, HUD_LEFT, HUD_SMALL, ui_ink(hud->ui, INK_INFO),
                  format_text("%s: %d - %d, best of %d", match_status_duel_title(status).text,
                              cyan->wins, gold->wins, duel->best_of)
                      .text);
}

/* The clock, with a team's score on each side of it. */
static void draw_clock_and_scores(Hud *hud, const ServerState *server_state)
{
    const Ui *ui = hud->ui;
    const MatchStatus *status = &server_state->match;
    bool teams = status->duelling ||
                 (server_state->welcome.mode == MODE_TEAMS && !status->objective.cooperative);
    bool timed = status->state.phase == PHASE_PLAY && status->state.ticks_left > 0;
    if (!teams && !timed)
        return;
    int width = 0, clock_width = CLOCK_COLUMNS * ui->cell_width;
    for (Team team = 0; teams && team < TEAM_COUNT; team++)
        width =
            max_int(width, text_width(hud_text_size(ui, HUD_SMALL), score_text(status, team).text));
    width = min_int(width, (ui->area.width - clock_width) / 2);
    Rect row = hud_take(hud, HUD_TOP, 2 * width + clock_width, ui->cell_height);
    int seconds = match_status_seconds_left(status, ui->time_s);
    if (timed)
        hud_print(ui, row, HUD_SMALL, ui_ink(ui, seconds <= HURRY_SECONDS ? INK_CAUTION : INK_DIM),
                  ALIGN_CENTRE, format_clock(seconds).text);
    for (Team team = 0; teams && team < TEAM_COUNT; team++) {
        bool left = team == TEAM_CYAN;
        Rect box = {left ? row.x : row.x + row.width - width, row.y, width, row.height};
        hud_print(ui, box, HUD_SMALL, ui_ink(ui, team_ink(team)), left ? ALIGN_RIGHT : ALIGN_LEFT,
                  score_text(status, team).text);
    }
}

static void draw_banner(Hud *hud, Ink ink, const char *headline, const char *detail)
{
    hud_headline(hud, ui_ink(hud->ui, ink), headline, detail);
}

static void draw_warm_up(Hud *hud, const MatchStatus *status)
{
    const Ui *ui = hud->ui;
    const MsgMatch *state = &status->state;
    ShortText clock = {""};
    if (state->ticks_left > 0)
        clock = format_text(", starting in %d s", match_status_seconds_left(status, ui->time_s));
    ShortText count =
        format_text("Warm-up: %d of %d ready%s", state->people_ready, state->people, clock.text);
    hud_write(hud, HUD_TOP, HUD_SMALL, ui_ink(ui, INK_CAUTION), count.text);
    ShortText prompt = format_text("Press %s when you are ready", ui_keycap(ui, ACTION_READY).text);
    if (state->you_fly && !state->you_ready)
        hud_write(hud, HUD_TOP, HUD_SMALL, ui_ink(ui, INK_TEXT), prompt.text);
}

static void draw_duel_ending(Hud *hud, const MatchStatus *status)
{
    const MsgMatch *state = &status->state;
    ShortText verdict = match_status_verdict(status);
    const char *detail = verdict.text;
    if (!state->verdict.winner[0])
        draw_banner(hud, INK_CAUTION, state->verdict.ending == ENDING_VOID ? "VOID" : "DRAW",
                    detail);
    else if (!state->you_fly)
        draw_banner(hud, INK_ACCENT, detail, "");
    else if (state->you_won)
        draw_banner(hud, INK_GOOD, "WINNER!", detail);
    else
        draw_banner(hud, INK_WARNING, "GAME OVER", detail);
}

void match_draw_clock(Hud *hud, const ServerState *server_state)
{
    const MatchStatus *status = &server_state->match;
    if (status->state.phase == PHASE_LOBBY && !status->duelling)
        draw_warm_up(hud, status);
    else if (status->state.phase >= PHASE_LAUNCH)
        draw_clock_and_scores(hud, server_state);
    if (status->state.phase >= PHASE_LAUNCH && status->duelling)
        draw_duel_line(hud, status);
    match_draw_objective(hud, status);
}

void match_draw_verdict(Hud *hud, const MatchStatus *status)
{
    if (status->state.paused)
        draw_banner(hud, INK_CAUTION, "PAUSED", "by the organiser");
    else if (status->state.phase == PHASE_LAUNCH)
        draw_banner(hud, INK_ACCENT, "STAND BY", "");
    else if (status->state.phase == PHASE_ENDING && status->duelling)
        draw_duel_ending(hud, status);
}

void match_handle_ready_key(Ui *ui, Connection *connection)
{
    const MsgMatch *state = &connection->server_state.match.state;
    if (state->phase == PHASE_LOBBY && ui_pressed(ui, ACTION_READY))
        connection_send(connection, &(Message){MSG_READY, .ready = {!state->you_ready}});
}
