/* A struct as a row of a table. One list of columns serves for writing, reading and searching:
 *
 *     static const Column columns[] = {COLUMN(Rating, "key", key.bytes), ...};
 *     const Table rating_table = TABLE("ratings", Rating, columns);
 *
 *     Search strong = {.clause = "WHERE elo > :elo", .example = &(Rating){.elo = 1500}};
 *     int count = table_select(database, &rating_table, strong, found, 10, problem);
 */
#pragma once

#include <stddef.h>

#include "server/store/database.h"

typedef enum {
    COLUMN_TYPE_BOOL,
    COLUMN_TYPE_SIGNED,
    COLUMN_TYPE_UNSIGNED, /* or an enum. A 64-bit one is kept as the signed number with its bits */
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
    const char *name;
    size_t row_size;
    const Column *columns;
    int column_count;
} Table;

#define TABLE(name, Struct, columns)                                                     \
    {                                                                                    \
        (name), sizeof(Struct), (columns), (int)(sizeof(columns) / sizeof((columns)[0])) \
    }

/* In the clause, `:column` stands for that field of the example, so values never become SQL. The
 * clause must be a literal: it is compiled once, and found again by its address. */
typedef struct {
    const char *clause;
    const void *example;
    int skip; /* rows to leave out, when reading */
} Search;

/* Adds a row, in place of any that has its primary key. */
bool table_put(Database *database, const Table *table, const void *row, Error *error);

bool table_delete(Database *database, const Table *table, Search search, Error *error);

/* Reads up to `capacity` rows, and returns how many. It returns -1 on failure, as when a stored
 * value does not fit its field. */
int table_select(Database *database, const Table *table, Search search, void *rows, int capacity,
                 Error *error);
