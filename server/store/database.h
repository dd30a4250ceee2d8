/* A connection to an SQL database, whichever product it is.
 *
 * All SQL outside a backend is written so that both SQLite and PostgreSQL accept it. What differs
 * between them (the C API, transactions, and where the format's version is kept) is in the
 * DatabaseBackend table. A connection may be used by one thread at a time. */
#pragma once

#include <stdint.h>

#include "common/platform/files.h"

/* The SQL that builds a store, with one step for each version of the format. */
typedef struct {
    const char *const *steps; /* a store at version N has had the first N */
    int version;
    /* Run at every opening. An index changes no data, so adding one needs no new version. */
    const char *extra_indexes;
} Schema;

typedef enum { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BYTES } SqlType;

typedef struct {
    SqlType type;
    int64_t integer;
    double real;
    const void *bytes; /* for text too, which has no terminator */
    size_t size;
} SqlValue;

enum { SQL_VALUES_MAX = 128 }; /* in one row, or as the parameters of one statement */

/* Is given each row of a result. Returning false ends the statement with that error. */
typedef bool RowHandler(void *context, const SqlValue *values, Error *error);

typedef enum { ACCESS_READ, ACCESS_WRITE } Access;

typedef struct Database Database;
typedef struct Statement Statement;

/* Every error is worded so that a host can act on it. */
typedef struct {
    /* Runs statements that take no parameters and return no rows. */
    bool (*execute)(Database *database, const char *sql, Error *error);
    /* Compiles one statement, which lasts as long as the connection. Its parameters are $1, $2 and
     * so on, and first appear in that order. Null on failure. */
    Statement *(*prepare)(Database *database, const char *sql, Error *error);
    /* `parameters` may be null if there are none. */
    bool (*run)(Database *database, Statement *statement, const SqlValue *parameters,
                RowHandler *on_row, void *context, Error *error);

    bool (*begin)(Database *database, Access access, Error *error);
    /* Succeeds only if the next start of the server is certain to find the changes. */
    bool (*commit)(Database *database, Access access, Error *error);
    void (*roll_back)(Database *database);

    /* Records the version of the format, as part of the open transaction. */
    bool (*set_version)(Database *database, int version, Error *error);
    /* Whether a write could be expected to succeed. It is quick, and any thread may call it. */
    bool (*check_writable)(const Database *database, Error *error);
    void (*close)(Database *database);
} DatabaseBackend;

typedef struct CachedStatement CachedStatement;

/* The first member of each backend's own connection. */
struct Database {
    const DatabaseBackend *backend;
    char name[PATH_SIZE];        /* for messages */
    int version;                 /* of the format */
    CachedStatement *statements; /* table.c's */
    int statement_count;
};

typedef bool DatabaseWork(Database *database, void *argument, Error *error);

/* Runs `work` in one transaction, which is rolled back if it fails. */
bool database_transact(Database *database, Access access, DatabaseWork *work, void *argument,
                       Error *error);

/* Brings the store up to the schema's version, or fails and changes nothing. */
bool database_migrate(Database *database, const Schema *schema, Error *error);

/* `database` may be null. */
void database_close(Database *database);
