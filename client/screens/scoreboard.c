#include "client/screens/scoreboard.h"

#include "client/ui/table.h"
#include "common/util.h"

enum { PANEL_COLUMNS = 44 };

static const UiColumn COLUMNS[] = {
    {"", 3, ALIGN_RIGHT},
    {"Pilot", 0, ALIGN_LEFT},
    {"Kills", 6, ALIGN_RIGHT},
    {"Deaths", 7, ALIGN_RIGHT},
};

void scoreboard_draw(Ui *ui, const Told *told)
{
    const MsgScores *scores = &told->scores;
    ui_panel(ui, "Scores", PANEL_COLUMNS, scores->row_count + 1);
    UiTable table = ui_passive_table(ui, COLUMNS, COUNT_OF(COLUMNS), scores->row_count);
    while (ui_table_row(ui, &table)) {
        const ScoreRow *row = &scores->rows[table.list.row];
        Ink ink = row->you ? INK_ACCENT : row->robot ? INK_DIM : INK_TEXT;
        ui_cell(ui, &table, INK_DIM, "%d", row->place);
        ui_cell(ui, &table, ink, "%s", row->name);
        ui_cell(ui, &table, ink, "%u", row->kills);
        ui_cell(ui, &table, ink, "%u", row->deaths);
    }
    ui_print(ui, ui->footer, ui_ink(ui, INK_DIM), ALIGN_CENTRE, told->welcome.server_name);
    ui->footer = (Rect){0};
}
