#include "server/store/database.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/util.h"

enum {
    APPLICATION_ID = 0x57537063, /* "WSpc", in the file's header */
    BUSY_PATIENCE_MS = 2000,
};

static bool fail_damaged(const Database *database, const char *how, Error *error)
{
    return error_set(error,
                     "%s is damaged (%.80s). Put a backup in its place with witchspace-ctl "
                     "restore, or move it away to start afresh",
                     database->path, how);
}

static bool fail_read_only(const Database *database, Error *error)
{
    return error_set(error, "cannot write %s: it or its folder is read-only", database->path);
}

bool database_fail(const Database *database, Error *error)
{
    const char *words = sqlite3_errmsg(database->sqlite);
    int cause = sqlite3_system_errno(database->sqlite);
    switch (sqlite3_errcode(database->sqlite)) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return fail_damaged(database, words, error);
    case SQLITE_READONLY:
        return fail_read_only(database, error);
    case SQLITE_FULL:
        return error_set(error, "cannot write %s: the disk is full", database->path);
    case SQLITE_IOERR:
        return error_set(error, "cannot use %s: the disk is full or failing (%s)", database->path,
                         cause ? strerror(cause) : words);
    case SQLITE_CANTOPEN:
        return error_set(error, "cannot open %s: %s", database->path,
                         cause ? strerror(cause) : words);
    default:
        return error_set(error, "cannot use %s: %s", database->path, words);
    }
}

bool database_run(Database *database, const char *sql, Error *error)
{
    return sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(database, error);
}

/* A statement standing at its first row, to be finalized. Null on failure. */
static sqlite3_stmt *first_row(Database *database, const char *sql, Error *error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database->sqlite, sql, -1, &statement, NULL) == SQLITE_OK &&
        sqlite3_step(statement) == SQLITE_ROW)
        return statement;
    database_fail(database, error);
    sqlite3_finalize(statement);
    return NULL;
}

static bool read_number(Database *database, const char *sql, int64_t *number, Error *error)
{
    sqlite3_stmt *statement = first_row(database, sql, error);
    if (!statement)
        return false;
    *number = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    return true;
}

bool database_check(Database *database, Error *error)
{
    sqlite3_stmt *statement = first_row(database, "PRAGMA integrity_check(1)", error);
    if (!statement)
        return false;
    bool sound = strcmp((const char *)sqlite3_column_text(statement, 0), "ok") == 0;
    sqlite3_finalize(statement);
    return sound || fail_damaged(database, "it fails SQLite's own check", error);
}

bool database_copy(Database *database, const char *path, Error *error)
{
    char *sql = sqlite3_mprintf("VACUUM INTO %Q", path);
    bool copied = database_run(database, sql, error) && path_sync(path, error);
    sqlite3_free(sql);
    if (copied)
        return true;
    unlink(path);
    return error_set(error, "no copy was made at %s: %s", path, error->text);
}

static bool read_version(Database *database, const Schema *schema, Error *error)
{
    int64_t application = 0, version = 0;
    if (!read_number(database, "PRAGMA application_id", &application, error) ||
        !read_number(database, "PRAGMA user_version", &version, error))
        return false;
    if (application != APPLICATION_ID || version < 0)
        return fail_damaged(database, "it is empty, or not a Witchspace store", error);
    if (version > schema->version)
        return error_set(error,
                         "%s is from a newer version of Witchspace (format %d, and this one "
                         "knows %d): update to use it",
                         database->path, (int)version, schema->version);
    database->version = (int)version;
    return true;
}

static Database *connect_to(const char *path, int flags, Error *error)
{
    Database *database = allocate(1, sizeof *database);
    snprintf(database->path, sizeof database->path, "%s", path);
    if (sqlite3_open_v2(path, &database->sqlite, flags, NULL) != SQLITE_OK) {
        database_fail(database, error);
        database_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(database->sqlite, BUSY_PATIENCE_MS);
    return database;
}

/* SQLite would replay the log of a file that has been moved away into a new one. */
static bool no_log_is_left(const char *path, Error *error)
{
    char log[PATH_SIZE + sizeof "-wal"];
    struct stat status;
    snprintf(log, sizeof log, "%s-wal", path);
    return stat(log, &status) != 0 || status.st_size == 0 ||
           error_set(error,
                     "%s is missing, but its -wal file is there: put it back, restore a backup, "
                     "or move that file away too",
                     path);
}

/* It takes its name only once it is marked as ours, so an unmarked file is never a new one. */
static bool create_file(const char *path, Error *error)
{
    char draft[PATH_SIZE + sizeof ".new"], mark[64];
    snprintf(draft, sizeof draft, "%s.new", path);
    snprintf(mark, sizeof mark, "PRAGMA application_id = %d", APPLICATION_ID);
    Database *database = connect_to(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    bool made = database && database_run(database, mark, error);
    database_close(database);
    made = made && path_rename(draft, path, error);
    unlink(draft);
    return made;
}

/* For going back to the older program. */
static bool keep_old_version(Database *database, Error *error)
{
    char path[PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s.format-%d", database->path, database->version);
    unlink(path);
    return database_copy(database, path, error);
}

/* All the steps or none: closing the connection rolls back a failure. */
static bool migrate(Database *database, const Schema *schema, Error *error)
{
    if (database->version == schema->version)
        return true;
    if ((database->version > 0 && !keep_old_version(database, error)) ||
        !database_run(database, "BEGIN IMMEDIATE", error))
        return false;
    for (int step = database->version; step < schema->version; step++)
        if (!database_run(database, schema->steps[step], error))
            return error_set(error, "the update to format %d failed, and changed nothing: %s",
                             step + 1, error->text);
    char finish[64];
    snprintf(finish, sizeof finish, "PRAGMA user_version = %d; COMMIT", schema->version);
    database->version = schema->version;
    return database_run(database, finish, error);
}

static bool prepare_for_writing(Database *database, const Schema *schema, Error *error)
{
    if (sqlite3_db_readonly(database->sqlite, "main"))
        return fail_read_only(database, error);
    /* Until the file is known to be sound, not even closing it may write to it. */
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!read_version(database, schema, error) || !database_check(database, error))
        return false;
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    /* The log grows while a backup reads; the limit shrinks it afterwards. */
    return database_run(database,
                        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                        "PRAGMA journal_size_limit = 8000000",
                        error) &&
           migrate(database, schema, error);
}

Database *database_open_writer(const char *path, const Schema *schema, Error *error)
{
    if (!path_exists(path) && !(no_log_is_left(path, error) && create_file(path, error)))
        return NULL;
    Database *database = connect_to(path, SQLITE_OPEN_READWRITE, error);
    if (database && prepare_for_writing(database, schema, error))
        return database;
    database_close(database);
    return NULL;
}

Database *database_open_reader(const char *path, const Schema *schema, Error *error)
{
    Database *database = connect_to(path, SQLITE_OPEN_READONLY, error);
    if (database && read_version(database, schema, error))
        return database;
    database_close(database);
    return NULL;
}

void database_close(Database *database)
{
    if (!database)
        return;
    for (int i = 0; i < database->prepared_count; i++)
        sqlite3_finalize(database->prepared[i].statement);
    sqlite3_close(database->sqlite);
    free(database->prepared);
    free(database);
}
