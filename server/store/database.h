/* One connection to the store's SQLite file, with failures put into words that a host can act on.
 *
 * A file is written through one connection only. Any number may read it, in any process, and see
 * its last commit. A connection belongs to one thread at a time. */
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "common/platform/files.h"

/* The SQL that builds the file, a step for each version. A file at version N has had N steps. */
typedef struct {
    const char *const *steps;
    int version;
} Schema;

/* A statement that table.c has compiled, and what it finds it again by. */
typedef struct {
    const void *table, *clause;
    int verb;
    sqlite3_stmt *statement;
} Prepared;

typedef struct {
    sqlite3 *sqlite;
    char path[PATH_SIZE];
    int version; /* of the schema */
    Prepared *prepared;
    int prepared_count;
} Database;

/* Makes the file if there is none, checks it, and brings it up to date, keeping a copy of an older
 * one beside it. A file that is damaged, foreign or too new is left as it was. Null on failure. */
Database *database_open_writer(const char *path, const Schema *schema, Error *error);

/* The file may be older than the schema, but not newer. Null on failure. */
Database *database_open_reader(const char *path, const Schema *schema, Error *error);

void database_close(Database *database);

/* Statements that take no values and give no rows. */
bool database_run(Database *database, const char *sql, Error *error);

/* Reads the whole file, looking for damage. */
bool database_check(Database *database, Error *error);

/* Writes the last commit to a new file, while the writer carries on. */
bool database_copy(Database *database, const char *path, Error *error);

/* Explains why the last call of SQLite failed. Always returns false. */
bool database_fail(const Database *database, Error *error);
