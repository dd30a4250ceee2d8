#include "server/store/table.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum { SQL_SIZE = 8192 };

typedef enum { VERB_SELECT, VERB_PUT, VERB_DELETE, VERB_OTHER } Verb;

struct CachedStatement {
    const Table *table;
    Verb verb;
    const char *clause;

    Statement *statement;
    const Column *parameters[SQL_VALUES_MAX]; /* the columns behind $1, $2 and so on */
    int parameter_count;
};

typedef struct {
    char text[SQL_SIZE];
    size_t length;
    CachedStatement *cached;
} SqlBuilder;

static void append_part(SqlBuilder *sql, const char *text, size_t length)
{
    assert(sql->length + length < sizeof sql->text);
    memcpy(sql->text + sql->length, text, length);
    sql->length += length;
}

static void append(SqlBuilder *sql, const char *text)
{
    append_part(sql, text, strlen(text));
}

static void append_placeholder(SqlBuilder *sql, int number)
{
    char text[16];
    snprintf(text, sizeof text, "$%d", number);
    append(sql, text);
}

static void append_parameter(SqlBuilder *sql, const Column *column)
{
    CachedStatement *cached = sql->cached;
    assert(cached->parameter_count + 2 < SQL_VALUES_MAX); /* LIMIT and OFFSET may follow */
    cached->parameters[cached->parameter_count++] = column;
    append_placeholder(sql, cached->parameter_count);
}

static const Column *column_named(const Table *table, const char *name, size_t length)
{
    const Column *column = table->columns;
    while (strlen(column->name) != length || strncmp(column->name, name, length) != 0) {
        column++;
        assert(column < table->columns + table->column_count);
    }
    return column;
}

/* Replaces each `:column` with a numbered parameter. */
static void append_clause(SqlBuilder *sql, const Table *table, const char *clause)
{
    for (const char *colon; (colon = strchr(clause, ':'));) {
        size_t length = strspn(colon + 1, "abcdefghijklmnopqrstuvwxyz0123456789_");
        append_part(sql, clause, (size_t)(colon - clause));
        append_parameter(sql, column_named(table, colon + 1, length));
        clause = colon + 1 + length;
    }
    append(sql, clause);
}

static void append_names(SqlBuilder *sql, const Table *table, int count)
{
    for (int i = 0; i < count; i++) {
        append(sql, i ? ", " : "");
        append(sql, table->columns[i].name);
    }
}

static void build_select(SqlBuilder *sql, const Table *table, const char *clause)
{
    append(sql, "SELECT ");
    append_names(sql, table, table->column_count);
    append(sql, " FROM ");
    append(sql, table->name);
    append(sql, " ");
    append_clause(sql, table, clause);
    append(sql, " LIMIT ");
    append_placeholder(sql, sql->cached->parameter_count + 1);
    append(sql, " OFFSET ");
    append_placeholder(sql, sql->cached->parameter_count + 2);
}

static void build_put(SqlBuilder *sql, const Table *table)
{
    append(sql, "INSERT INTO ");
    append(sql, table->name);
    append(sql, " (");
    append_names(sql, table, table->column_count);
    for (int i = 0; i < table->column_count; i++) {
        append(sql, i ? ", " : ") VALUES (");
        append_parameter(sql, &table->columns[i]);
    }
    append(sql, ") ON CONFLICT (");
    append_names(sql, table, table->key_count);
    int first_replaced = table->key_count + table->fixed_count;
    for (int i = first_replaced; i < table->column_count; i++) {
        append(sql, i > first_replaced ? ", " : ") DO UPDATE SET ");
        append(sql, table->columns[i].name);
        append(sql, " = excluded.");
        append(sql, table->columns[i].name);
    }
}

static void build_delete(SqlBuilder *sql, const Table *table)
{
    assert(table->key_count > 0);
    append(sql, "DELETE FROM ");
    append(sql, table->name);
    for (int i = 0; i < table->key_count; i++) {
        append(sql, i ? " AND " : " WHERE ");
        append(sql, table->columns[i].name);
        append(sql, " = ");
        append_parameter(sql, &table->columns[i]);
    }
}

/* Compiles the statement if this connection has not used it before. Null on failure. */
static const CachedStatement *find_statement(Database *database, const Table *table, Verb verb,
                                             const char *clause, Error *error)
{
    int count = database->statement_count;
    for (int i = 0; i < count; i++) {
        const CachedStatement *known = &database->statements[i];
        if (known->table == table && known->verb == verb && known->clause == clause)
            return known;
    }

    CachedStatement fresh = {.table = table, .verb = verb, .clause = clause};
    SqlBuilder sql = {.cached = &fresh};
    if (verb == VERB_SELECT)
        build_select(&sql, table, clause);
    else if (verb == VERB_PUT)
        build_put(&sql, table);
    else if (verb == VERB_DELETE)
        build_delete(&sql, table);
    else
        append_clause(&sql, table, clause);
    fresh.statement = database->backend->prepare(database, sql.text, error);
    if (!fresh.statement)
        return NULL;
    database->statements = array_grow(database->statements, count, count + 1, sizeof fresh);
    database->statements[database->statement_count++] = fresh;
    return &database->statements[count];
}

static int64_t get_integer(const Column *column, const void *field)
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

/* False if the value does not fit. */
static bool set_integer(const Column *column, void *field, int64_t value)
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
    return get_integer(column, field) == value;
}

static SqlValue get_field(const Column *column, const void *row)
{
    const char *field = (const char *)row + column->offset;
    if (column->type == COLUMN_TYPE_REAL)
        return (SqlValue){SQL_REAL, .real = *(const double *)(const void *)field};
    if (column->type == COLUMN_TYPE_TEXT)
        return (SqlValue){SQL_TEXT, .bytes = field, .size = strnlen(field, column->size)};
    if (column->type != COLUMN_TYPE_BYTES)
        return (SqlValue){SQL_INTEGER, .integer = get_integer(column, field)};
    size_t size = column->size;
    while (size > 0 && field[size - 1] == 0)
        size--;
    return (SqlValue){SQL_BYTES, .bytes = field, .size = size};
}

/* The row must start as zeros. False if the value is of the wrong type or size. */
static bool set_field(const Column *column, void *row, const SqlValue *value)
{
    void *field = (char *)row + column->offset;
    if (column->type == COLUMN_TYPE_REAL) {
        *(double *)field = value->real;
        return value->type == SQL_REAL && isfinite(value->real);
    }
    if (column->type != COLUMN_TYPE_TEXT && column->type != COLUMN_TYPE_BYTES)
        return value->type == SQL_INTEGER && set_integer(column, field, value->integer);
    size_t terminator = column->type == COLUMN_TYPE_TEXT;
    if (value->type == SQL_INTEGER || value->type == SQL_REAL ||
        value->size + terminator > column->size)
        return false;
    if (value->size > 0)
        memcpy(field, value->bytes, value->size);
    return true;
}

typedef struct {
    const Database *database;
    const Table *table;
    char *rows;
    int count, capacity; /* the array grows if the limit is more than this */
    int limit;
    int64_t *integer; /* if not null, it takes the result in place of `rows` */
} Results;

static bool read_row(void *context, const SqlValue *values, Error *error)
{
    Results *results = context;
    const Table *table = results->table;
    if (results->integer)
        return database_keep_integer(results->integer, values, error);
    assert(results->count < results->limit);
    results->rows =
        array_reserve(results->rows, results->count, &results->capacity, table->row_size);
    void *row =
        memset(results->rows + (size_t)results->count++ * table->row_size, 0, table->row_size);
    for (int i = 0; i < table->column_count; i++)
        if (!set_field(&table->columns[i], row, &values[i]))
            return error_set(error, "%s has an impossible value in %s.%s", results->database->name,
                             table->name, table->columns[i].name);
    return true;
}

static bool run(Database *database, Verb verb, Query query, Results *results, Error *error)
{
    const CachedStatement *cached =
        find_statement(database, results->table, verb, query.clause, error);
    if (!cached)
        return false;
    SqlValue values[SQL_VALUES_MAX];
    int count = 0;
    for (; count < cached->parameter_count; count++)
        values[count] = get_field(cached->parameters[count], query.parameters);
    /* Only a SELECT uses these two. */
    values[count++] = (SqlValue){SQL_INTEGER, .integer = results->limit};
    values[count] = (SqlValue){SQL_INTEGER, .integer = query.skip};
    return database->backend->run(database, cached->statement, values, read_row, results, error);
}

int table_select(Database *database, const Table *table, Query query, void *rows, int capacity,
                 Error *error)
{
    assert(table->column_count <= SQL_VALUES_MAX);
    Results results = {database, table, rows, .capacity = capacity, .limit = capacity};
    return run(database, VERB_SELECT, query, &results, error) ? results.count : -1;
}

void *table_select_new(Database *database, const Table *table, Query query, int limit, int *count,
                       Error *error)
{
    Results results = {database, table, allocate(1, table->row_size), .capacity = 1,
                       .limit = limit};
    bool ok = run(database, VERB_SELECT, query, &results, error);
    *count = ok ? results.count : 0;
    if (ok)
        return results.rows;
    free(results.rows);
    return NULL;
}

LoadResult table_find(Database *database, const Table *table, const char *clause, void *row,
                      Error *error)
{
    int count =
        table_select(database, table, (Query){.clause = clause, .parameters = row}, row, 1, error);
    return count < 0 ? LOAD_FAILED : count ? LOAD_FOUND : LOAD_ABSENT;
}

bool table_put(Database *database, const Table *table, const void *row, Error *error)
{
    return run(database, VERB_PUT, (Query){.parameters = row}, &(Results){.table = table}, error);
}

bool table_delete(Database *database, const Table *table, const void *row, Error *error)
{
    return run(database, VERB_DELETE, (Query){.parameters = row}, &(Results){.table = table},
               error);
}

bool table_execute_for_integer(Database *database, const Table *table, const char *sql,
                               const void *parameters, int64_t *answer, Error *error)
{
    return run(database, VERB_OTHER, (Query){.clause = sql, .parameters = parameters},
               &(Results){.table = table, .integer = answer}, error);
}

bool table_execute(Database *database, const Table *table, const char *sql, const void *parameters,
                   Error *error)
{
    return run(database, VERB_OTHER, (Query){.clause = sql, .parameters = parameters},
               &(Results){.table = table}, error);
}
