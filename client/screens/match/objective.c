/* What a match with an objective shows: the orders, the health of each ward, and the records. */
#include "client/screens/match/match.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { NAME_COLUMNS = 8, BAR_COLUMNS = 7, DANGER_PERCENT = 25, CAUTION_PERCENT = 60 };

static void draw_bar(const Ui *ui, Rect box, int percent)
{
    Ink ink = percent <= DANGER_PERCENT    ? INK_WARNING
              : percent <= CAUTION_PERCENT ? INK_CAUTION
                                           : INK_GOOD;
    ui_meter(ui, (Rect){box.x, box.y + box.height / 3, box.width, box.height / 2}, percent / 100.0,
             ink);
}

static void draw_ward(Hud *hud, const Ward *ward)
{
    const Ui *ui = hud->ui;
    int size = hud_text_size(ui, HUD_SMALL), bar_width = text_width(size, "M") * BAR_COLUMNS;
    Rect row = hud_take(hud, HUD_LEFT, text_width(size, "M") * NAME_COLUMNS + bar_width,
                        hud_text_height(hud, HUD_LEFT, HUD_SMALL, "M"));
    if (row.width <= bar_width || row.height == 0)
        return;
    Rect state = {row.x + row.width - bar_width, row.y, bar_width, row.height};
    row.width -= bar_width;
    bool flying = ward->slot != SLOT_NONE;
    hud_print(ui, row, HUD_SMALL, ui_ink(ui, flying ? INK_TEXT : INK_DIM), ALIGN_LEFT, ward->name);
    if (flying)
        draw_bar(ui, state, ward->health_percent);
    else if (ward->health_percent > 0)
        hud_print(ui, state, HUD_SMALL, ui_ink(ui, INK_GOOD), ALIGN_LEFT, "docked");
    else
        hud_print(ui, state, HUD_SMALL, ui_ink(ui, INK_WARNING), ALIGN_LEFT, "lost");
}

void match_draw_objective(Hud *hud, const MatchStatus *status)
{
    const MsgObjective *objective = &status->objective;
    hud_write(hud, HUD_TOP, HUD_SMALL, ui_ink(hud->ui, INK_CAUTION), objective->orders);
    for (int i = 0; i < objective->ward_count; i++)
        draw_ward(hud, &objective->wards[i]);
}

void match_draw_records(Ui *ui, const MsgRecords *records, int rows)
{
    static const UiColumn COLUMNS[] = {{"Records", 0, ALIGN_LEFT},
                                       {"Ships", 6, ALIGN_RIGHT},
                                       {"Waves", 6, ALIGN_RIGHT},
                                       {"Time", 8, ALIGN_RIGHT}};
    UiTable table = ui_passive_table(ui, COLUMNS, COUNT_OF(COLUMNS), rows);
    while (ui_table_row(ui, &table)) {
        const RecordRow *record = &records->rows[table.list.row];
        ui_cell(ui, &table, table.list.row == 0 ? INK_GOOD : INK_TEXT, "%s", record->crew);
        ui_cell(ui, &table, INK_DIM, "%d", record->ships);
        ui_cell(ui, &table, INK_TEXT, "%u", record->waves);
        ui_cell(ui, &table, INK_TEXT, "%s", format_clock((int)record->seconds).text);
    }
}
