#include "client/screens/match/scoreboard.h"

#include "client/screens/match/match.h"
#include "client/ui/table.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 48, PANEL_ROWS_MAX = SCORE_ROWS_MAX + 1 };

static const UiColumn COLUMNS[] = {
    {"", 3, ALIGN_RIGHT},      {"Pilot", 0, ALIGN_LEFT},   {"", 5, ALIGN_LEFT},
    {"Kills", 6, ALIGN_RIGHT}, {"Deaths", 7, ALIGN_RIGHT},
};

bool scoreboard_wanted(Ui *ui, const ServerState *server_state)
{
    return !server_state->match.duelling &&
           (ui_held(ui, ACTION_SCOREBOARD) || server_state->match.state.phase == PHASE_ENDING);
}

static ShortText footer_text(const ServerState *server_state, double now_s)
{
    const MsgMatch *match = &server_state->match.state;
    const char *next_mode = server_state->match.objective.next_mode;
    if (match->phase == PHASE_ENDING)
        return format_text("%s in %d", next_mode[0] ? next_mode : "Next round",
                           max_int(match_status_seconds_left(&server_state->match, now_s), 1));
    if (match->score_limit)
        return format_text("%s: first to %u", server_state->welcome.server_name,
                           match->score_limit);
    return format_text("%s", server_state->welcome.server_name);
}

void scoreboard_draw(Ui *ui, const ServerState *server_state)
{
    const MsgScores *scores = &server_state->scores;
    ShortText title = server_state->match.state.phase == PHASE_ENDING
                          ? match_status_verdict(&server_state->match)
                          : (ShortText){"Scores"};
    const MsgRecords *records = &server_state->match.records;
    int record_count = server_state->match.objective.cooperative ? records->count : 0;
    int record_rows = record_count > 0 ? record_count + 2 : 0;
    ui_panel(ui, title.text, PANEL_COLUMNS,
             min_int(scores->row_count + 1 + record_rows, PANEL_ROWS_MAX));
    Rect below = ui_cut_bottom(ui, record_rows);
    UiTable table = ui_passive_table(ui, COLUMNS, COUNT_OF(COLUMNS), scores->row_count);
    while (ui_table_row(ui, &table)) {
        const ScoreRow *row = &scores->rows[table.list.row];
        Ink ink = row->you ? INK_ACCENT : row->bot ? INK_DIM : INK_TEXT;
        ui_cell(ui, &table, INK_DIM, "%d", row->place);
        ui_cell(ui, &table, ink, "%s", row->name);
        ui_cell(ui, &table, team_ink(row->team), "%s", team_name(row->team));
        ui_cell(ui, &table, ink, "%u", row->kills);
        ui_cell(ui, &table, ink, "%u", row->deaths);
    }
    if (record_count > 0) {
        ui->area = below;
        ui_cut_top(ui, 1);
        match_draw_records(ui, records, record_count);
    }
    ui_print(ui, ui->footer, ui_ink(ui, INK_DIM), ALIGN_CENTRE,
             footer_text(server_state, ui->time_s).text);
    ui->footer = (Rect){0};
}
