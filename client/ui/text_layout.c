/* The functions of ui.h that wrap and print text. */
#include "client/ui/ui.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

enum { FACT_LABEL_COLUMNS = 20 };

void ui_print(const Ui *ui, Rect box, Colour colour, Align align, const char *text)
{
    int columns = box.width / ui->cell_width;
    if (columns < 1 || box.height < ui->cell_height)
        return;
    char shortened[UI_TEXT_SIZE];
    if (*text_skip_columns(text, columns)) {
        snprintf(shortened, sizeof shortened, "%.*s…",
                 (int)(text_skip_columns(text, columns - 1) - text), text);
        text = shortened;
    }
    int x = box.x + align_offset(align, box.width);
    text_draw(&ui->canvas, ui->renderer->font, x, box.y + (box.height - ui->text_size) / 2,
              (TextStyle){ui->text_size, colour, align}, text);
}

int ui_wrap(const char **text, int columns)
{
    const char *start = *text, *limit = text_skip_columns(start, columns);
    if (limit == start && *start) /* even a row that is too narrow takes one character */
        limit = text_first_cluster(start).end;
    const char *end = memchr(start, '\n', limit - start);
    if (!end) {
        end = limit;
        while (*limit && end > start && *end != ' ' && *end != '\n')
            end--;
        if (end == start) /* one long word */
            end = limit;
    }
    *text = end + (*end == ' ' || *end == '\n');
    return (int)(end - start);
}

int ui_text_rows(const char *text, int columns)
{
    int rows = 0;
    for (; *text; rows++)
        ui_wrap(&text, columns);
    return rows;
}

void ui_separate_paragraphs(const char *paragraphs, char text[UI_TEXT_SIZE])
{
    char *end = text;
    for (; *paragraphs && end < text + UI_TEXT_SIZE - 2; paragraphs++) {
        *end++ = *paragraphs;
        if (*paragraphs == '\n')
            *end++ = '\n';
    }
    *end = '\0';
}

void ui_text(Ui *ui, Ink ink, Align align, const char *format, ...)
{
    char text[UI_TEXT_SIZE], line[UI_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *rest = text; *rest;) {
        const char *start = rest;
        snprintf(line, sizeof line, "%.*s", ui_wrap(&rest, ui_columns(ui)), start);
        ui_print(ui, ui_cut_top(ui, 1), ui_ink(ui, ink), align, line);
    }
}

void ui_labelled_value(Ui *ui, const char *label, const char *format, ...)
{
    char value[UI_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    int indent = min_int(FACT_LABEL_COLUMNS, ui_columns(ui) / 2) * ui->cell_width;
    Rect row = ui_cut_top(ui, 1);
    ui_print(ui, (Rect){row.x, row.y, indent, row.height}, ui_ink(ui, INK_DIM), ALIGN_LEFT, label);
    ui_print(ui, (Rect){row.x + indent, row.y, row.width - indent, row.height},
             ui_ink(ui, INK_TEXT), ALIGN_LEFT, value);
}

void ui_heading(Ui *ui, const char *text)
{
    Rect row = ui_cut_top(ui, 1);
    int used = text_width(ui->text_size, text) + ui->cell_width;
    ui_print(ui, row, ui_ink(ui, INK_INFO), ALIGN_LEFT, text);
    if (row.height > 0 && used < row.width)
        ui_rule(ui, row.x + used, row.y + row.height / 2, row.width - used, ui_ink(ui, INK_FAINT));
}
