/* Maps a struct to the rows of a table. One list of columns serves for writing, reading and
 * searching:
 *
 *     static const Column COLUMNS[] = {COLUMN(Rating, "key", key.bytes), ...};
 *     static const Table RATINGS = TABLE("ratings", Rating, COLUMNS, 1);
 *
 *     Query strong = {.clause = "WHERE elo > :elo", .parameters = &(Rating){.elo = 1500}};
 *     int count = table_select(database, &RATINGS, strong, found, 10, error);
 *
 * In SQL that is given here, `:column` stands for that field of the `parameters` struct, so a value
 * never becomes part of the SQL. The SQL must be a constant, because it is compiled once and found
 * again by its address. */
#pragma once

#include <stddef.h>

#include "server/store/database.h"

typedef enum {
    COLUMN_TYPE_BOOL,
    COLUMN_TYPE_SIGNED,
    COLUMN_TYPE_UNSIGNED, /* or an enum; 64 bits are stored as the signed number with those bits */
    COLUMN_TYPE_REAL,     /* double */
    COLUMN_TYPE_TEXT,     /* char[], terminated */
    COLUMN_TYPE_BYTES,    /* stored without its trailing zeros, so an array may grow later */
} ColumnType;

typedef struct {
    const char *name;
    ColumnType type;
    size_t offset, size;
} Column;

#define COLUMN_AS(type, Struct, name, field)                                     \
    {                                                                            \
        (name), (type), offsetof(Struct, field), sizeof(((Struct *)NULL)->field) \
    }

#define COLUMN(Struct, name, field) \
    COLUMN_AS(_Generic(((Struct *)NULL)->field, \
              bool: COLUMN_TYPE_BOOL,           \
              int8_t: COLUMN_TYPE_SIGNED,       \
              int16_t: COLUMN_TYPE_SIGNED,      \
              int32_t: COLUMN_TYPE_SIGNED,      \
              int64_t: COLUMN_TYPE_SIGNED,      \
              uint8_t: COLUMN_TYPE_UNSIGNED,    \
              uint16_t: COLUMN_TYPE_UNSIGNED,   \
              uint32_t: COLUMN_TYPE_UNSIGNED,   \
              uint64_t: COLUMN_TYPE_UNSIGNED,   \
              double: COLUMN_TYPE_REAL,         \
              char *: COLUMN_TYPE_TEXT,         \
              uint8_t *: COLUMN_TYPE_BYTES),    \
              Struct, name, field)

typedef struct {
    const char *name; /* or a subquery, if it is only read */
    size_t row_size;
    const Column *columns;
    int column_count;
    int key_count;   /* how many of the first columns make up the primary key; 0 if never written */
    int fixed_count; /* how many columns after those table_put() sets only in a new row */
} Table;

#define TABLE_WITH_FIXED(name, Struct, columns, key_count, fixed_count)                   \
    {                                                                                     \
        (name), sizeof(Struct), (columns), (int)(sizeof(columns) / sizeof((columns)[0])), \
            (key_count), (fixed_count)                                                    \
    }

#define TABLE(name, Struct, columns, key_count) \
    TABLE_WITH_FIXED(name, Struct, columns, key_count, 0)

typedef struct {
    const char *clause; /* what follows the table's name, without a LIMIT */
    const void *parameters;
    int skip; /* how many rows to leave out at the start */
} Query;

/* Reads up to `capacity` rows and returns how many. Returns -1 on failure, as when a stored value
 * does not fit its field. `rows` may be the query's own parameters. */
int table_select(Database *database, const Table *table, Query query, void *rows, int capacity,
                 Error *error);

enum { ROWS_ALL = INT32_MAX };

/* Reads up to `limit` rows into a new array, which the caller frees. NULL on failure. */
void *table_select_new(Database *database, const Table *table, Query query, int limit, int *count,
                       Error *error);

typedef enum { LOAD_FOUND, LOAD_ABSENT, LOAD_FAILED } LoadResult;

/* Reads one row. `row` holds the clause's parameters going in, and is unchanged if none is found.
 */
LoadResult table_find(Database *database, const Table *table, const char *clause, void *row,
                      Error *error);

/* Adds a row, or replaces the one that has its primary key. */
bool table_put(Database *database, const Table *table, const void *row, Error *error);

/* Deletes the row that has this one's primary key, if there is one. */
bool table_delete(Database *database, const Table *table, const void *row, Error *error);

/* For a statement whose result is one integer. `answer` is unchanged if there is no row. */
bool table_execute_for_integer(Database *database, const Table *table, const char *sql,
                               const void *parameters, int64_t *answer, Error *error);

/* Runs any other statement that returns no rows. The table only describes `parameters`. */
bool table_execute(Database *database, const Table *table, const char *sql, const void *parameters,
                   Error *error);
