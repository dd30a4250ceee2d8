#include "tests/support/reference.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/check.h"
#include "tests/support/scratch.h"

const char *reference_path(const char *name)
{
    return scratch_text("%s/tests/reference/%s", SOURCE_DIR, name);
}

/* Returns the number of cells, or 0 at the end of the file. */
static int read_cells(FILE *file, char *line, const char **cells)
{
    if (!fgets(line, REFERENCE_LINE_SIZE, file))
        return 0;
    line[strcspn(line, "\r\n")] = '\0';
    int count = 0;
    while (line && count < REFERENCE_COLUMNS_MAX) {
        cells[count++] = line;
        line = strchr(line, ',');
        if (line)
            *line++ = '\0';
    }
    return count;
}

void reference_open(Reference *table, const char *name)
{
    reference_open_path(table, reference_path(name));
}

void reference_open_path(Reference *table, const char *path)
{
    *table = (Reference){.file = fopen(path, "r")};
    assert_non_null(table->file);
    table->columns = read_cells(table->file, table->header, table->names);
}

bool reference_next(Reference *table)
{
    int count = read_cells(table->file, table->row, table->values);
    if (count == 0) {
        fclose(table->file);
        assert_true(table->rows_read > 0);
        return false;
    }
    assert_int_equal(count, table->columns);
    table->rows_read++;
    return true;
}

const char *reference_text(const Reference *table, const char *column)
{
    for (int i = 0; i < table->columns; i++)
        if (strcmp(table->names[i], column) == 0)
            return table->values[i];
    fail_msg("there is no column %s", column);
    return "";
}

double reference_number(const Reference *table, const char *column)
{
    const char *text = reference_text(table, column);
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end)
        fail_msg("%s holds '%s', which is no number", column, text);
    return number;
}
