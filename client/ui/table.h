/* Scrolling lists and tables. One fills what is left of the area, so cut off anything that goes
 * below it first. A screen has one that scrolls. Only the rows that show are visited:
 *
 *     UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), good_count);
 *     while (ui_table_row(ui, &table)) {
 *         ui_cell(ui, &table, INK_TEXT, "%s", goods[table.list.row].name);
 *         ui_cell(ui, &table, INK_TEXT, "%d t", goods[table.list.row].stock);
 *     }
 *     if (table.chosen)
 *         buy(table.list.selected);
 */
#pragma once

#include "client/ui/ui.h"

typedef struct {
    int row;      /* the one to draw now */
    int selected; /* the row with the focus, or -1 */
    int count, end, first_focus;
} UiList;

/* A list of any widgets: call exactly one, for `list.row`, after each ui_list_row. */
UiList ui_list(Ui *ui, int count);
bool ui_list_row(Ui *ui, UiList *list);

typedef struct {
    const char *heading; /* NULL in the first column leaves out the row of headings */
    int width;           /* in cells; columns of width 0 share what the others leave */
    Align align;
} UiColumn;

typedef struct {
    UiList list;
    bool chosen; /* the selected row was clicked, or Enter was pressed on it */
    bool passive;
    const UiColumn *columns;
    int column_count, column, shared_width;
    Rect rest; /* of the present row */
} UiTable;

UiTable ui_table(Ui *ui, const UiColumn *columns, int column_count, int row_count);

/* A read-only table. It takes no focus, and shows as many rows as fit. */
UiTable ui_passive_table(Ui *ui, const UiColumn *columns, int column_count, int row_count);

bool ui_table_row(Ui *ui, UiTable *table);

/* Fills the row's next cell, and returns its place. */
Rect ui_cell(Ui *ui, UiTable *table, Ink ink, const char *format, ...) PRINTF_LIKE(4);
