#include "server/store/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

typedef enum { VERB_PUT, VERB_DELETE, VERB_SELECT } Verb;

static void append_columns(sqlite3_str *sql, const Table *table, const char *format)
{
    for (int i = 0; i < table->column_count; i++) {
        sqlite3_str_appendall(sql, i ? ", " : "");
        sqlite3_str_appendf(sql, format, table->columns[i].name);
    }
}

static char *compose(const Table *table, Verb verb, const char *clause)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    if (verb == VERB_PUT) {
        sqlite3_str_appendf(sql, "INSERT INTO %s (", table->name);
        append_columns(sql, table, "%s");
        sqlite3_str_appendall(sql, ") VALUES (");
        append_columns(sql, table, ":%s");
        sqlite3_str_appendall(sql, ") ON CONFLICT DO UPDATE SET (");
        append_columns(sql, table, "%s");
        sqlite3_str_appendall(sql, ") = (");
        append_columns(sql, table, "excluded.%s");
        sqlite3_str_appendall(sql, ")");
    } else if (verb == VERB_DELETE) {
        sqlite3_str_appendf(sql, "DELETE FROM %s %s", table->name, clause);
    } else {
        sqlite3_str_appendall(sql, "SELECT ");
        append_columns(sql, table, "%s");
        sqlite3_str_appendf(sql, " FROM %s %s LIMIT -1 OFFSET ?", table->name, clause);
    }
    return sqlite3_str_finish(sql);
}

static sqlite3_stmt *compile(Database *database, const Table *table, Verb verb, const char *clause)
{
    Prepared wanted = {.table = table, .clause = clause, .verb = verb};
    int count = database->prepared_count;
    for (int i = 0; i < count; i++) {
        const Prepared *known = &database->prepared[i];
        if (known->table == table && known->clause == clause && known->verb == wanted.verb)
            return known->statement;
    }

    char *sql = compose(table, verb, clause);
    sqlite3_prepare_v2(database->sqlite, sql, -1, &wanted.statement, NULL);
    sqlite3_free(sql);
    if (wanted.statement) {
        database->prepared = array_grow(database->prepared, count, count + 1, sizeof wanted);
        database->prepared[database->prepared_count++] = wanted;
    }
    return wanted.statement;
}

static int64_t load_integer(const Column *column, const void *field)
{
    bool is_signed = column->type == COLUMN_TYPE_SIGNED;
    switch (column->size) {
    case sizeof(uint8_t):
        return is_signed ? *(const int8_t *)field : *(const uint8_t *)field;
    case sizeof(uint16_t):
        return is_signed ? *(const int16_t *)field : *(const uint16_t *)field;
    case sizeof(uint32_t):
        return is_signed ? (int64_t) * (const int32_t *)field : *(const uint32_t *)field;
    default:
        return *(const int64_t *)field;
    }
}

/* False if it does not fit. */
static bool store_integer(const Column *column, void *field, int64_t value)
{
    if (column->type == COLUMN_TYPE_BOOL)
        *(bool *)field = value != 0;
    else if (column->size == sizeof(uint8_t))
        *(uint8_t *)field = (uint8_t)value;
    else if (column->size == sizeof(uint16_t))
        *(uint16_t *)field = (uint16_t)value;
    else if (column->size == sizeof(uint32_t))
        *(uint32_t *)field = (uint32_t)value;
    else
        *(int64_t *)field = value;
    return load_integer(column, field) == value;
}

static void bind_field(sqlite3_stmt *statement, int index, const Column *column, const void *row)
{
    const void *field = (const char *)row + column->offset;
    int size = (int)column->size;
    if (column->type == COLUMN_TYPE_REAL) {
        sqlite3_bind_double(statement, index, *(const double *)field);
    } else if (column->type == COLUMN_TYPE_TEXT) {
        sqlite3_bind_text(statement, index, field, (int)strnlen(field, size), SQLITE_TRANSIENT);
    } else if (column->type == COLUMN_TYPE_BYTES) {
        while (size > 0 && ((const uint8_t *)field)[size - 1] == 0)
            size--;
        sqlite3_bind_blob(statement, index, field, size, SQLITE_TRANSIENT);
    } else {
        sqlite3_bind_int64(statement, index, load_integer(column, field));
    }
}

/* Into a zeroed row. False if the value is of the wrong kind or size. */
static bool read_field(sqlite3_stmt *statement, int index, const Column *column, void *row)
{
    void *field = (char *)row + column->offset;
    int kind = sqlite3_column_type(statement, index);
    if (column->type == COLUMN_TYPE_REAL) {
        *(double *)field = sqlite3_column_double(statement, index);
        return kind == SQLITE_FLOAT && isfinite(*(double *)field);
    }
    if (column->type != COLUMN_TYPE_TEXT && column->type != COLUMN_TYPE_BYTES)
        return kind == SQLITE_INTEGER &&
               store_integer(column, field, sqlite3_column_int64(statement, index));
    const void *bytes = sqlite3_column_blob(statement, index);
    size_t size = (size_t)sqlite3_column_bytes(statement, index);
    if (size + (column->type == COLUMN_TYPE_TEXT) > column->size)
        return false;
    if (bytes)
        memcpy(field, bytes, size);
    return true;
}

/* Values mostly come in the order of the columns, so the search starts at `likely`. */
static const Column *column_named(const Table *table, const char *name, int likely)
{
    for (int i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[(likely + i) % table->column_count];
        if (strcmp(column->name, name) == 0)
            return column;
    }
    abort(); /* one of our own clauses is misspelt */
}

/* Compiled, with its values in place. Null on failure. */
static sqlite3_stmt *begin(Database *database, const Table *table, Verb verb, Search search)
{
    sqlite3_stmt *statement = compile(database, table, verb, search.clause);
    for (int index = 1; statement && index <= sqlite3_bind_parameter_count(statement); index++) {
        const char *name = sqlite3_bind_parameter_name(statement, index);
        if (name)
            bind_field(statement, index, column_named(table, name + 1, index - 1), search.example);
        else
            sqlite3_bind_int(statement, index, search.skip);
    }
    return statement;
}

static bool run(Database *database, sqlite3_stmt *statement, Error *error)
{
    bool done =
        (statement && sqlite3_step(statement) == SQLITE_DONE) || database_fail(database, error);
    sqlite3_reset(statement);
    return done;
}

bool table_put(Database *database, const Table *table, const void *row, Error *error)
{
    return run(database, begin(database, table, VERB_PUT, (Search){.example = row}), error);
}

bool table_delete(Database *database, const Table *table, Search search, Error *error)
{
    return run(database, begin(database, table, VERB_DELETE, search), error);
}

static bool read_row(const Database *database, const Table *table, sqlite3_stmt *statement,
                     void *row, Error *error)
{
    memset(row, 0, table->row_size);
    for (int i = 0; i < table->column_count; i++)
        if (!read_field(statement, i, &table->columns[i], row))
            return error_set(error, "%s has an impossible value in %s.%s", database->path,
                             table->name, table->columns[i].name);
    return true;
}

int table_select(Database *database, const Table *table, Search search, void *rows, int capacity,
                 Error *error)
{
    sqlite3_stmt *statement = begin(database, table, VERB_SELECT, search);
    int count = 0;
    bool sound = statement || database_fail(database, error);
    while (sound && count < capacity) {
        int result = sqlite3_step(statement);
        if (result == SQLITE_DONE)
            break;
        void *row = (char *)rows + (size_t)count++ * table->row_size;
        sound = result == SQLITE_ROW ? read_row(database, table, statement, row, error)
                                     : database_fail(database, error);
    }
    sqlite3_reset(statement);
    return sound ? count : -1;
}
