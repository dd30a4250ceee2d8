#include "client/ui/table.h"

#include <assert.h>
#include <stdio.h>

#include "common/base/util.h"

enum { GAP_COLUMNS = 1 };

static void draw_scroll_bar(const Ui *ui, int first, int shown, int count)
{
    Rect bar = {ui->area.x + ui->area.width + ui->cell_width * 5 / 4, ui->area.y,
                max_int(ui->cell_width / 4, 2), shown * ui->cell_height};
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_FAINT));
    bar.y += bar.height * first / count;
    bar.height = max_int(bar.height * shown / count, bar.width);
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_ACCENT));
}

UiList ui_list(Ui *ui, int count)
{
    UiState *memory = ui->memory;
    int shown = min_int(ui_rows(ui), count), selected = memory->focus - ui->next_focus;
    int jump = ui->events.wheel;
    if (shown < count)
        jump += shown * (ui_pressed(ui, ACTION_PAGE_DOWN) - ui_pressed(ui, ACTION_PAGE_UP));
    if (jump && count > 0) {
        selected = clamp_int(selected + jump, 0, count - 1);
        memory->focus = ui->next_focus + selected;
        memory->scroll += jump;
    }
    if (selected >= 0 && selected < count)
        memory->scroll = clamp_int(memory->scroll, selected - shown + 1, selected);
    else
        selected = -1;
    memory->scroll = clamp_int(memory->scroll, 0, count - shown);
    if (shown < count)
        draw_scroll_bar(ui, memory->scroll, shown, count);
    return (UiList){memory->scroll - 1, selected, count, memory->scroll + shown, ui->next_focus};
}

bool ui_list_row(Ui *ui, UiList *list)
{
    bool more = ++list->row < list->end;
    ui->next_focus = list->first_focus + (more ? list->row : list->count);
    return more;
}

static UiTable draw_headings(Ui *ui, const UiColumn *columns, int column_count)
{
    int spare = ui_columns(ui) + GAP_COLUMNS, sharing = 0;
    for (int i = 0; i < column_count; i++) {
        spare -= columns[i].width + GAP_COLUMNS;
        sharing += columns[i].width == 0;
    }
    UiTable table = {.columns = columns,
                     .column_count = column_count,
                     .shared_width = max_int(spare, 0) / max_int(sharing, 1)};
    if (!columns[0].heading)
        return table;
    table.rest = ui_cut_top(ui, 1);
    ui_rule(ui, ui->area.x, ui->area.y - 1, ui->area.width, ui_ink(ui, INK_FAINT));
    for (int i = 0; i < column_count; i++)
        ui_cell(ui, &table, INK_INFO, "%s", columns[i].heading);
    return table;
}

UiTable ui_table(Ui *ui, const UiColumn *columns, int column_count, int row_count)
{
    UiTable table = draw_headings(ui, columns, column_count);
    table.list = ui_list(ui, row_count);
    return table;
}

UiTable ui_passive_table(Ui *ui, const UiColumn *columns, int column_count, int row_count)
{
    UiTable table = draw_headings(ui, columns, column_count);
    table.passive = true;
    table.list = (UiList){-1, -1, 0, min_int(row_count, ui_rows(ui)), ui->next_focus};
    return table;
}

bool ui_table_row(Ui *ui, UiTable *table)
{
    if (!ui_list_row(ui, &table->list))
        return false;
    table->rest = ui_cut_top(ui, 1);
    table->column = 0;
    if (!table->passive && ui_focusable(ui, table->rest) && !table->chosen) {
        table->list.selected = table->list.row;
        table->chosen = ui_pressed(ui, ACTION_ACCEPT) || ui_clicked(ui, table->rest);
    }
    return true;
}

Rect ui_cell(Ui *ui, UiTable *table, Ink ink, const char *format, ...)
{
    char text[UI_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    assert(table->column < table->column_count);
    const UiColumn *column = &table->columns[table->column++];
    Rect cell = table->rest;
    cell.width = (column->width ? column->width : table->shared_width) * ui->cell_width;
    table->rest.x += cell.width + GAP_COLUMNS * ui->cell_width;
    ui_print(ui, cell, ui_ink(ui, ink), column->align, text);
    return cell;
}
