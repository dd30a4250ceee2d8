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
    /* The same, but only for a database that several processes can share. */
    const char *cluster_tables;
} Schema;

typedef enum { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BYTES } SqlType;

typedef struct {
    SqlType type;
    int64_t integer;
    double real;
    const void *bytes; /* for text too, which has no terminator */
    size_t size;
} SqlValue;

enum { NOTICE_BYTES_MAX = 7999 };
enum { SQL_VALUES_MAX = 128 }; /* in one row, or as the parameters of one statement */

/* Is given each row of a result. Returning false ends the statement with that error. */
typedef bool RowHandler(void *context, const SqlValue *values, Error *error);

typedef enum {
    ACCESS_READ,
    /* Such writes take turns, even between processes, so each may check and then change. */
    ACCESS_WRITE,
    /* Runs beside other processes' writes, so it must rely on row locks and constraints alone. If
     * it clashes with one of them, its work is run again. */
    ACCESS_WRITE_CONCURRENT,
    /* No transaction, for a backend that has notices. It never waits behind a write. */
    ACCESS_SIGNAL,
} Access;

typedef void NoticeHandler(void *context, const char *text);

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

    /* Null unless processes can share the database. They are for ACCESS_SIGNAL: the first sends up
     * to NOTICE_BYTES_MAX to every other process, and the second takes what those have sent. A
     * process that is not connected misses it. */
    bool (*notify)(Database *database, const char *text, Error *error);
    void (*take_notices)(Database *database, NoticeHandler *on_notice, void *context);
} DatabaseBackend;

typedef struct CachedStatement CachedStatement;

/* The first member of each backend's own connection. */
struct Database {
    const DatabaseBackend *backend;
    char name[PATH_SIZE];        /* for messages */
    int version;                 /* of the format */
    CachedStatement *statements; /* table.c's */
    int statement_count;
    /* Why the last transaction failed, if it was for one of these reasons. */
    bool clashed;  /* with another process's */
    bool in_doubt; /* the link failed at its commit, and the outcome could not be learned */
};

static inline bool database_is_shared(const Database *database)
{
    return database->backend->notify != NULL;
}

typedef bool DatabaseWork(Database *database, void *argument, Error *error);

/* Runs `work` in one transaction, which is rolled back if it fails. */
bool database_transact(Database *database, Access access, DatabaseWork *work, void *argument,
                       Error *error);

/* Brings the store up to the schema's version, or fails and changes nothing. */
bool database_migrate(Database *database, const Schema *schema, Error *error);

/* For backends. The first does the migration inside the open transaction. The second takes note
 * of the version that a store is at, unless it is newer than the schema. */
bool database_run_missing_steps(Database *database, const Schema *schema, Error *error);
bool database_accept_version(Database *database, int64_t version, const Schema *schema,
                             Error *error);

/* A RowHandler that puts the row's first value in an int64_t. */
bool database_keep_integer(void *number, const SqlValue *values, Error *error);

/* For a query that is run only once or twice, because it is compiled each time. */
bool database_read_integer(Database *database, const char *sql, int64_t *number, Error *error);

/* `database` may be null. */
void database_close(Database *database);
