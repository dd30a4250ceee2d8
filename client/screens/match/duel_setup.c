/* A duel's set-up, with the two seats side by side. The server holds every choice, so this screen
 * only requests changes and shows the result. */

#include <string.h>

#include "client/screens/hud/hud.h"
#include "client/screens/match/match.h"
#include "client/state/format.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { GUTTER_COLUMNS = 4, BUTTON_ROWS = 3, MODEL_ROWS_MIN = 3, VALUE_COLUMNS = 24 };

static void draw_result_and_queue(Ui *ui, const MatchStatus *status)
{
    const MsgDuel *duel = &status->duel;
    ShortText queue = {""}, clock = {""};
    int champion = bracket_champion(&status->cup.bracket);
    ShortText result = match_status_verdict(status);
    bool just_won = champion != NO_ENTRANT && strcmp(status->state.verdict.winner,
                                                     match_status_entrant(status, champion)) == 0;
    if (just_won)
        result = format_text("%s, and is the champion!", result.text);
    ui_print(ui, ui_cut_top(ui, 1), ui_ink(ui, INK_GOOD), ALIGN_CENTRE, result.text);
    if (status->cup.bracket.state == CUP_SIGNING_UP)
        queue = format_text("A cup is taking sign-ups. ");
    else if (status->cup.bracket.state == CUP_PLAYING)
        queue = (ShortText){""};
    else if (duel->your_turn)
        queue = format_text("You are number %d in the queue. ", duel->your_turn);
    else if (duel->queue_length)
        queue = format_text("%d waiting. ", duel->queue_length);
    if (status->state.phase == PHASE_LOBBY && status->state.ticks_left > 0)
        clock = format_text("%d s to get ready. ", match_status_seconds_left(status, ui->time_s));
    ShortText terms =
        format_text("%s%s%s", queue.text, clock.text, duel->locked ? "Loadout locked." : "");
    ui_print(ui, ui_cut_bottom(ui, 1), ui_ink(ui, INK_INFO), ALIGN_CENTRE, terms.text);
}

void duel_setup_page(Ui *ui, const MatchStatus *status, Rect columns[TEAM_COUNT])
{
    const MsgDuel *duel = &status->duel;
    StageName stage = match_status_duel_title(status);
    ShortText title = format_text("%s", stage.text);
    if (duel->best_of > 1)
        title = format_text("%s: best of %d, %d - %d", stage.text, duel->best_of,
                            duel->seats[TEAM_CYAN].wins, duel->seats[TEAM_GOLD].wins);
    ui_page(ui, title.text);
    draw_result_and_queue(ui, status);
    int width = (ui_columns(ui) - GUTTER_COLUMNS) / 2;
    columns[TEAM_CYAN] = ui_cut_left(ui, width);
    columns[TEAM_GOLD] = ui_cut_right(ui, width);
}

static void draw_occupant(Ui *ui, const DuelSeat *seat, Team team)
{
    bool bot = seat->setup.chosen[DUEL_PILOT] != FLOWN_BY_PERSON;
    ShortText occupant = seat->rating ? format_text("%s (%d)", seat->name, seat->rating)
                                      : format_text("%s", seat->name[0] ? seat->name
                                                          : bot         ? "AI pilot"
                                                                        : "Empty seat");
    ui_print(ui, ui_cut_top(ui, 1), ui_ink(ui, team_ink(team)), ALIGN_CENTRE, occupant.text);

    bool ready = seat->held ? seat->ready : bot;
    ui_print(ui, ui_cut_top(ui, 1), ui_ink(ui, ready ? INK_GOOD : INK_DIM), ALIGN_CENTRE,
             ready        ? "READY"
             : seat->held ? "Not ready"
                          : "Waiting for a pilot");
}

/* Lined up with the steppers. */
static void draw_fixed_option(Ui *ui, const char *label, const char *value)
{
    Rect row = ui_cut_top(ui, 1);
    int width = min_int(VALUE_COLUMNS * ui->cell_width, row.width / 2);
    ui_print(ui, row, ui_ink(ui, INK_DIM), ALIGN_LEFT, label);
    ui_print(ui, (Rect){row.x + row.width - width, row.y, width, row.height}, ui_ink(ui, INK_TEXT),
             ALIGN_CENTRE, value);
}

static void edit_option(Ui *ui, Connection *connection, Team seat, DuelOption option)
{
    const MatchStatus *status = &connection->server_state.match;
    const DuelSetup *setup = &status->duel.seats[seat].setup;
    const char *label = duel_option_spec(option)->label;
    ShortText value =
        format_text("%s%s", duel_setup_words(setup, option),
                    option == DUEL_WIN_BY && duel_setup_hits_to_win(setup) ? " hits" : "");
    if (!duel_may_change(&status->duel, status->state.your_team, seat, option)) {
        draw_fixed_option(ui, label, value.text);
        return;
    }
    int8_t step = (int8_t)ui_stepper(ui, label, value.text);
    if (step)
        connection_send(connection, &(Message){MSG_DUEL_STEP, .duel_step = {seat, option, step}});
}

void duel_setup_options(Ui *ui, Connection *connection, Team seat, int extra_rows)
{
    const MatchStatus *status = &connection->server_state.match;
    const DuelSeat *shown = &status->duel.seats[seat];
    draw_occupant(ui, shown, seat);
    int spare_rows = ui_rows(ui) - DUEL_OPTION_COUNT - extra_rows - BUTTON_ROWS;
    if (spare_rows >= MODEL_ROWS_MIN)
        hud_draw_ship(ui, ui_cut_top(ui, spare_rows), duel_setup_ship(&shown->setup));
    for (DuelOption option = 0; option < DUEL_OPTION_COUNT; option++)
        edit_option(ui, connection, seat, option);
}

void duel_setup_buttons(Ui *ui, Connection *connection)
{
    const MatchStatus *status = &connection->server_state.match;
    bool ready = status->duel.seats[status->state.your_team].ready, open = !status->duel.locked;
    const char *label = ready ? "Not ready" : "Ready";
    ui_cut_top(ui, ui_rows(ui) >= BUTTON_ROWS);
    bool randomised = open && ui_button(ui, "Randomise both");
    bool chosen = ui_button(ui, label);
    if (ui_hint(ui, ACTION_ALTERNATE, label) || chosen)
        connection_send(connection, &(Message){MSG_READY, .ready = {!ready}});
    if ((open && ui_hint(ui, ACTION_RANDOMISE, "Random")) || randomised)
        connection_send(connection, &(Message){.type = MSG_DUEL_RANDOM});
    ui->keys->view = VIEW_FRONT;
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const MatchStatus *status = &context->connection->server_state.match;
    Rect columns[TEAM_COUNT];
    duel_setup_page(ui, status, columns);
    /* The player's own seat comes first, so that the focus starts there. */
    Team first = status->state.your_team == TEAM_GOLD ? TEAM_GOLD : TEAM_CYAN;
    ui->area = columns[first];
    duel_setup_options(ui, context->connection, first, 0);
    if (status->state.your_team != NO_TEAM)
        duel_setup_buttons(ui, context->connection);
    ui->area = columns[team_opposite(first)];
    duel_setup_options(ui, context->connection, team_opposite(first), 0);
    if (status->cup.bracket.state != CUP_NONE && ui_hint(ui, ACTION_PILOT_LIST, "Cup"))
        screens_push(context->screens, &SCREEN_CUP);
    if (ui_hint(ui, ACTION_MENU, "Menu"))
        screens_push(context->screens, context->screens->game_menu);
}

const Screen SCREEN_DUEL_SETUP = {
    .name = "duel_setup", .contexts = CONTEXT_MENU | CONTEXT_WATCHING, .frame = frame};
