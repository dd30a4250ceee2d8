#include "server/store/sqlite_backend.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum {
    APPLICATION_ID = 0x57537063, /* "WSpc", in the file's header */
    BUSY_TIMEOUT_MS = 2000,
    FREE_BYTES_MIN = 256 * 1024, /* a disk with less than this counts as full */
    HEADER_WRITE_VERSION_OFFSET = 18,
    WRITE_VERSION_WAL = 2,
};

typedef struct {
    Database database;
    sqlite3 *sqlite;
    char log_path[PATH_SIZE + sizeof "-wal"]; /* of the write-ahead log */
    /* Set once a writer is open. The system lets it go on writing to a file that has been deleted,
     * so it checks around every commit that the two paths still lead to these files. */
    bool watching_files;
    PathInfo file, log;
} Connection;

static sqlite3 *handle_of(const Database *database)
{
    return ((const Connection *)database)->sqlite;
}

static bool fail_damaged(const Database *database, const char *how, Error *error)
{
    return error_set(error,
                     "%s is damaged (%.80s). Put a backup in its place with witchspace-ctl "
                     "restore, or move it away to start afresh",
                     database->name, how);
}

static bool fail_read_only(const Database *database, Error *error)
{
    return error_set(error, "cannot write %s: it or its folder is read-only", database->name);
}

static bool fail_full(const Database *database, Error *error)
{
    return error_set(error, "cannot write %s: the disk is full", database->name);
}

static bool fail_replaced(const Database *database, Error *error)
{
    return error_set(error,
                     "%s or its -wal file has been deleted, moved or replaced. Put them back, or "
                     "stop the server and restore a backup",
                     database->name);
}

/* Explains why the last call to SQLite failed. */
static bool fail(const Database *database, Error *error)
{
    const char *message = sqlite3_errmsg(handle_of(database));
    int system_error = sqlite3_system_errno(handle_of(database));
    const char *cause = system_error ? strerror(system_error) : message;
    switch (sqlite3_errcode(handle_of(database))) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return fail_damaged(database, message, error);
    case SQLITE_READONLY:
        return fail_read_only(database, error);
    case SQLITE_FULL:
        return fail_full(database, error);
    case SQLITE_IOERR:
        return error_set(error, "cannot use %s: the disk is full or failing (%s)", database->name,
                         cause);
    case SQLITE_CANTOPEN:
        return error_set(error, "cannot open %s: %s", database->name, cause);
    default:
        return error_set(error, "cannot use %s: %s", database->name, message);
    }
}

static bool exec_script(Database *database, const char *sql, Error *error)
{
    return sqlite3_exec(handle_of(database), sql, NULL, NULL, NULL) == SQLITE_OK ||
           fail(database, error);
}

static Statement *compile(Database *database, const char *sql, Error *error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(handle_of(database), sql, -1, &statement, NULL) != SQLITE_OK)
        fail(database, error);
    return (Statement *)statement;
}

static void bind_value(sqlite3_stmt *statement, int index, const SqlValue *value)
{
    if (value->type == SQL_INTEGER)
        sqlite3_bind_int64(statement, index, value->integer);
    else if (value->type == SQL_REAL)
        sqlite3_bind_double(statement, index, value->real);
    else if (value->type == SQL_TEXT)
        sqlite3_bind_text(statement, index, value->bytes, (int)value->size, SQLITE_TRANSIENT);
    else if (value->type == SQL_BYTES)
        sqlite3_bind_blob(statement, index, value->bytes, (int)value->size, SQLITE_TRANSIENT);
    else
        sqlite3_bind_null(statement, index);
}

static SqlValue column_value(sqlite3_stmt *statement, int index)
{
    int type = sqlite3_column_type(statement, index);
    if (type == SQLITE_NULL)
        return (SqlValue){.type = SQL_NULL};
    if (type == SQLITE_INTEGER)
        return (SqlValue){SQL_INTEGER, .integer = sqlite3_column_int64(statement, index)};
    if (type == SQLITE_FLOAT)
        return (SqlValue){SQL_REAL, .real = sqlite3_column_double(statement, index)};
    const void *bytes = sqlite3_column_blob(statement, index);
    return (SqlValue){type == SQLITE_TEXT ? SQL_TEXT : SQL_BYTES, .bytes = bytes,
                      .size = (size_t)sqlite3_column_bytes(statement, index)};
}

static bool step_rows(Database *database, Statement *prepared, const SqlValue *parameters,
                      RowHandler *on_row, void *context, Error *error)
{
    sqlite3_stmt *statement = (sqlite3_stmt *)prepared;
    for (int i = 0; parameters && i < sqlite3_bind_parameter_count(statement); i++)
        bind_value(statement, i + 1, &parameters[i]);
    bool ok = true;
    SqlValue values[SQL_VALUES_MAX];
    values[0] = (SqlValue){0}; /* every row has a first column, which an analyser cannot know */
    for (int result; ok && (result = sqlite3_step(statement)) != SQLITE_DONE;) {
        for (int i = 0; i < sqlite3_data_count(statement); i++)
            values[i] = column_value(statement, i);
        ok = result == SQLITE_ROW ? on_row(context, values, error) : fail(database, error);
    }
    sqlite3_reset(statement);
    return ok;
}

static bool is_same_file(const char *path, const PathInfo *original)
{
    PathInfo now = path_info(path);
    return now.kind == PATH_FILE && now.device == original->device && now.inode == original->inode;
}

static bool check_files(const Database *database, Error *error)
{
    const Connection *connection = (const Connection *)database;
    return (is_same_file(database->name, &connection->file) &&
            is_same_file(connection->log_path, &connection->log)) ||
           fail_replaced(database, error);
}

/* Copying a backup over the file keeps its identity, but a backup's header is not marked for a
 * write-ahead log. It is read through SQLite's own descriptor, because closing a second one would
 * drop the process's locks on the file. */
static bool check_header(const Database *database, Error *error)
{
    sqlite3_file *file = NULL;
    uint8_t version = 0;
    sqlite3_file_control(handle_of(database), "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    file->pMethods->xRead(file, &version, 1, HEADER_WRITE_VERSION_OFFSET);
    return version == WRITE_VERSION_WAL || fail_replaced(database, error);
}

static bool check_in_place(const Database *database, Error *error)
{
    return !((const Connection *)database)->watching_files ||
           (check_files(database, error) && check_header(database, error));
}

static bool begin_transaction(Database *database, Access access, Error *error)
{
    if (access == ACCESS_READ)
        return exec_script(database, "BEGIN", error);
    return check_in_place(database, error) && exec_script(database, "BEGIN IMMEDIATE", error);
}

static bool commit_transaction(Database *database, Access access, Error *error)
{
    return exec_script(database, "COMMIT", error) &&
           (access == ACCESS_READ || check_in_place(database, error));
}

static void roll_back_transaction(Database *database)
{
    if (!sqlite3_get_autocommit(handle_of(database))) /* some errors roll back by themselves */
        exec_script(database, "ROLLBACK", &(Error){0});
}

/* Formats 1 to 3 include a count of the commanders, kept by triggers, which have no portable form.
 * A new file gets it too, so that all files with one format number are alike. */
static const char CENSUS[] = "CREATE TABLE census (commanders INT);"
                             "INSERT INTO census VALUES (0);"
                             "CREATE TRIGGER commander_added AFTER INSERT ON commanders"
                             "  BEGIN UPDATE census SET commanders = commanders + 1; END;"
                             "CREATE TRIGGER commander_deleted AFTER DELETE ON commanders"
                             "  BEGIN UPDATE census SET commanders = commanders - 1; END;";

static bool set_pragma(Database *database, const char *name, int value, Error *error)
{
    char sql[64];
    snprintf(sql, sizeof sql, "PRAGMA %s = %d", name, value);
    return exec_script(database, sql, error);
}

static bool set_user_version(Database *database, int version, Error *error)
{
    return (database->version > 0 || exec_script(database, CENSUS, error)) &&
           set_pragma(database, "user_version", version, error);
}

static bool check_file_writable(const Database *database, Error *error)
{
    int64_t free_bytes = path_free_bytes(database->name); /* -1 if it is not known */
    return check_files(database, error) &&
           (free_bytes < 0 || free_bytes >= FREE_BYTES_MIN || fail_full(database, error));
}

/* Closing the last connection normally copies the log into the file. */
static void allow_checkpoint_on_close(Database *database, bool allowed)
{
    sqlite3_db_config(handle_of(database), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !allowed, NULL);
}

static void close_connection(Database *database)
{
    sqlite3 *sqlite = handle_of(database);
    /* A deleted log is still open and should be copied in, but only into the original file. */
    const Connection *connection = (const Connection *)database;
    if (connection->watching_files)
        allow_checkpoint_on_close(database, is_same_file(database->name, &connection->file) &&
                                                check_header(database, &(Error){0}));
    for (sqlite3_stmt *statement; sqlite && (statement = sqlite3_next_stmt(sqlite, NULL));)
        sqlite3_finalize(statement);
    sqlite3_close(sqlite);
    free(database);
}

static const DatabaseBackend BACKEND = {
    .execute = exec_script,
    .prepare = compile,
    .run = step_rows,
    .begin = begin_transaction,
    .commit = commit_transaction,
    .roll_back = roll_back_transaction,
    .set_version = set_user_version,
    .check_writable = check_file_writable,
    .close = close_connection,
};

static Database *connect_to(const char *path, int flags, Error *error)
{
    Connection *connection = allocate(1, sizeof *connection);
    Database *database = &connection->database;
    database->backend = &BACKEND;
    snprintf(database->name, sizeof database->name, "%s", path);
    if (sqlite3_open_v2(path, &connection->sqlite, flags | SQLITE_OPEN_NOMUTEX, NULL) !=
        SQLITE_OK) {
        fail(database, error);
        database_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(connection->sqlite, BUSY_TIMEOUT_MS);
    /* Otherwise newer versions compile a statement again whenever its LIMIT is bound. */
    sqlite3_db_config(connection->sqlite, SQLITE_DBCONFIG_ENABLE_QPSG, 1, NULL);
    return database;
}

static bool read_version(Database *database, const Schema *schema, Error *error)
{
    int64_t application = 0, version = 0;
    if (!database_read_integer(database, "PRAGMA application_id", &application, error) ||
        !database_read_integer(database, "PRAGMA user_version", &version, error))
        return false;
    if (application != APPLICATION_ID || version < 0)
        return fail_damaged(database, "it is empty, or not a Witchspace store", error);
    return database_accept_version(database, version, schema, error);
}

/* Reads the whole file. */
static bool check_integrity(Database *database, Error *error)
{
    int64_t sound = 0;
    return database_read_integer(
               database, "SELECT integrity_check = 'ok' FROM pragma_integrity_check LIMIT 1",
               &sound, error) &&
           (sound || fail_damaged(database, "it fails SQLite's own check", error));
}

static bool copy_to(Database *database, const char *path, Error *error)
{
    char *sql = sqlite3_mprintf("VACUUM INTO %Q", path);
    bool copied = exec_script(database, sql, error) && path_sync(path, error);
    sqlite3_free(sql);
    if (copied)
        return true;
    file_remove(path, &(Error){0});
    return error_set(error, "no copy was made at %s: %s", path, error->text);
}

/* SQLite would replay a log that was left behind into the new, unrelated file. */
static bool check_no_log_is_left(const char *path, Error *error)
{
    char log_path[PATH_SIZE + sizeof "-wal"];
    snprintf(log_path, sizeof log_path, "%s-wal", path);
    return path_info(log_path).bytes == 0 ||
           error_set(error,
                     "%s is missing, but its -wal file is there: put it back, restore a backup, "
                     "or move that file away too",
                     path);
}

/* The file is marked as ours before it gets its name. So a file without the mark is never a new
 * store that a crash interrupted, and can safely be refused. */
static bool create_file(const char *path, Error *error)
{
    char draft[PATH_SIZE + sizeof ".new"];
    snprintf(draft, sizeof draft, "%s.new", path);
    Database *database = connect_to(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    bool made = database && set_pragma(database, "application_id", APPLICATION_ID, error);
    database_close(database);
    made = made && path_rename(draft, path, error);
    file_remove(draft, &(Error){0});
    return made;
}

/* The copy lets a host go back to the older program. */
static bool copy_before_migrating(Database *database, const Schema *schema, Error *error)
{
    if (database->version == 0 || database->version == schema->version)
        return true;
    char path[PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s.format-%d", database->name, database->version);
    return file_remove(path, error) && copy_to(database, path, error);
}

static bool start_watching_files(Database *database, Error *error)
{
    Connection *connection = (Connection *)database;
    const char *resolved = sqlite3_db_filename(connection->sqlite, "main"); /* past any link */
    snprintf(connection->log_path, sizeof connection->log_path, "%s-wal", resolved);
    connection->file = path_info(database->name);
    connection->log = path_info(connection->log_path);
    connection->watching_files = true;
    return connection->log.kind == PATH_FILE ||
           error_set(error, "cannot keep a write-ahead log beside %s: use a local disk",
                     database->name);
}

static bool prepare_for_writing(Database *database, const Schema *schema, Error *error)
{
    if (sqlite3_db_readonly(handle_of(database), "main"))
        return fail_read_only(database, error);
    allow_checkpoint_on_close(database, false); /* a damaged file must be left untouched */
    if (!read_version(database, schema, error) || !check_integrity(database, error))
        return false;
    allow_checkpoint_on_close(database, true);
    /* The log grows while a backup is reading, and the size limit shrinks it afterwards. */
    return exec_script(
               database,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
               "PRAGMA fullfsync = ON;" /* on macOS, fsync alone stops at the drive's cache */
               "PRAGMA journal_size_limit = 8000000",
               error) &&
           copy_before_migrating(database, schema, error) &&
           database_migrate(database, schema, error) &&
           read_version(database, schema, error) && /* the first read opens the log */
           start_watching_files(database, error);
}

Database *sqlite_open_writer(const char *path, const Schema *schema, Error *error)
{
    if (!path_exists(path) && !(check_no_log_is_left(path, error) && create_file(path, error)))
        return NULL;
    Database *database = connect_to(path, SQLITE_OPEN_READWRITE, error);
    if (database && prepare_for_writing(database, schema, error))
        return database;
    database_close(database);
    return NULL;
}

Database *sqlite_open_reader(const char *path, const Schema *schema, Error *error)
{
    Database *database = connect_to(path, SQLITE_OPEN_READONLY, error);
    if (database && read_version(database, schema, error))
        return database;
    database_close(database);
    return NULL;
}

static bool copy_pages(Database *to, Database *from, Error *error)
{
    sqlite3_backup *backup = sqlite3_backup_init(handle_of(to), "main", handle_of(from), "main");
    bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    to->version = from->version;
    return (sqlite3_backup_finish(backup) == SQLITE_OK && copied) || fail(from, error);
}

Database *sqlite_open_memory(Database *original, const Schema *schema, Error *error)
{
    Database *database = connect_to(":memory:", SQLITE_OPEN_READWRITE, error);
    if (database && (!original || copy_pages(database, original, error)) &&
        database_migrate(database, schema, error))
        return database;
    database_close(database);
    return NULL;
}

bool sqlite_copy(const char *from, const char *to, const Schema *schema, Error *error)
{
    Database *database = sqlite_open_reader(from, schema, error);
    bool copied = database && check_integrity(database, error) && copy_to(database, to, error);
    database_close(database);
    return copied;
}
