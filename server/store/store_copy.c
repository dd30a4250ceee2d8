#include "server/store/store_copy.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "server/store/data_folder.h"
#include "server/store/node_tables.h"
#include "server/store/postgres_backend.h"
#include "server/store/schema.h"
#include "server/store/sqlite_backend.h"
#include "server/store/table.h"

typedef struct {
    char text[64];
} SqlName;

static const Column NAME_COLUMNS[] = {COLUMN(SqlName, "name", text)};
static const Table NAMES = TABLE("", SqlName, NAME_COLUMNS, 0);

typedef struct {
    Database *sqlite, *postgres, *from, *to;
    char key_path[PATH_SIZE];
    Identity identity;
    bool has_identity;
    Statement *insert; /* into the table that is being copied */
    int64_t rows;
} Copy;

static bool insert_row(void *context, const SqlValue *values, Error *error)
{
    Copy *copy = context;
    copy->rows++;
    return copy->to->backend->run(copy->to, copy->insert, values, NULL, NULL, error);
}

static bool copy_columns(Copy *copy, const char *table, const SqlName *columns, int count,
                         Error *error)
{
    TextBuffer names = {0}, select = {0}, insert = {0};
    for (int i = 0; i < count; i++)
        text_buffer_printf(&names, "%s%s", i ? ", " : "", columns[i].text);
    text_buffer_printf(&select, "SELECT %s FROM %s", names.bytes, table);
    text_buffer_printf(&insert, "INSERT INTO %s (%s) VALUES (", table, names.bytes);
    for (int i = 1; i <= count; i++)
        text_buffer_printf(&insert, "$%d%s", i, i < count ? ", " : ")");
    copy->insert = copy->to->backend->prepare(copy->to, insert.bytes, error);
    Statement *reading = copy->from->backend->prepare(copy->from, select.bytes, error);
    text_buffer_free(&names);
    text_buffer_free(&select);
    text_buffer_free(&insert);
    return copy->insert && reading &&
           copy->from->backend->run(copy->from, reading, NULL, insert_row, copy, error);
}

/* Even a new store has a few rows, which the original's replace. */
static bool copy_table(Copy *copy, const SqlName *table, Error *error)
{
    SqlName columns[SQL_VALUES_MAX];
    int count = table_select(copy->sqlite, &NAMES, (Query){"pragma_table_info(:name)", table, 0},
                             columns, COUNT_OF(columns), error);
    TextBuffer clear = {0};
    text_buffer_printf(&clear, "DELETE FROM %s", table->text);
    bool copied = count > 0 && copy->to->backend->execute(copy->to, clear.bytes, error) &&
                  copy_columns(copy, table->text, columns, count, error);
    text_buffer_free(&clear);
    return copied;
}

static bool check_empty(Database *database, Error *error)
{
    static const char SQL[] =
        "SELECT (SELECT COUNT(*) FROM commanders) + (SELECT COUNT(*) FROM rounds)";
    int64_t rows = 0;
    return database_read_integer(database, SQL, &rows, error) &&
           (rows == 0 ||
            error_set(error, "%s already holds a game: copy to an empty one", database->name));
}

static bool copy_key(Copy *copy, Error *error)
{
    if (copy->from == copy->postgres) {
        LoadResult result = node_tables_read_key(copy->postgres, &copy->identity, error);
        copy->has_identity = result == LOAD_FOUND;
        return result != LOAD_FAILED;
    }
    int nodes = node_tables_read(copy->postgres, (NodeRow[NODES_MAX]){0}, error);
    if (nodes > 0)
        error_set(error, "a server is running on %s: shut it down first", copy->postgres->name);
    return nodes == 0 && identity_load_or_create(&copy->identity, copy->key_path, error) &&
           node_tables_write_key(copy->postgres, &copy->identity, error);
}

/* SQLite's own list of tables is used in both directions, so a new table needs nothing here. The
 * census is SQLite's alone, and its triggers fill it. */
static bool write_all(Database *to, void *argument, Error *error)
{
    Copy *copy = argument;
    Query query = {.clause = "sqlite_master WHERE type = 'table' AND name != 'census'"
                             " AND name NOT LIKE 'sqlite%'"};
    int count = 0;
    SqlName *tables = table_select_new(copy->sqlite, &NAMES, query, ROWS_ALL, &count, error);
    bool copied = tables && check_empty(to, error) && copy_key(copy, error);
    for (int i = 0; copied && i < count; i++)
        copied = copy_table(copy, &tables[i], error);
    free(tables);
    return copied;
}

static bool read_all(UNUSED Database *from, void *argument, Error *error)
{
    Copy *copy = argument;
    return database_transact(copy->to, ACCESS_WRITE, write_all, copy, error);
}

static bool open_both(Copy *copy, const char *folder, const char *url, bool to_postgres,
                      Error *error)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, DATA_STORE_FILE, error) ||
        !path_join(copy->key_path, folder, DATA_KEY_FILE, error))
        return false;
    if (to_postgres && !path_exists(path))
        return error_set(error, "there is no %s to copy", path);
    copy->postgres =
        postgres_open(url, &store_schema, to_postgres ? ACCESS_WRITE : ACCESS_READ, error);
    copy->sqlite = copy->postgres ? sqlite_open_writer(path, &store_schema, error) : NULL;
    copy->from = to_postgres ? copy->sqlite : copy->postgres;
    copy->to = to_postgres ? copy->postgres : copy->sqlite;
    /* Its transaction is idle while SQLite works. */
    return copy->sqlite &&
           copy->postgres->backend->execute(copy->postgres,
                                            "SET idle_in_transaction_session_timeout = 0", error);
}

bool store_copy(const char *folder, const char *url, CopyDirection direction, TextBuffer *report,
                Error *error)
{
    FileLock *lock;
    if (!*url)
        return error_set(error, "set store.url to say which PostgreSQL database is meant");
    if (data_folder_lock(folder, &lock, error) != LOCK_TAKEN)
        return false;
    Copy copy = {0};
    bool copied = open_both(&copy, folder, url, direction == COPY_TO_POSTGRES, error) &&
                  database_transact(copy.from, ACCESS_READ, read_all, &copy, error) &&
                  (!copy.has_identity || identity_save(&copy.identity, copy.key_path, error)) &&
                  data_folder_note_url(folder, direction == COPY_TO_POSTGRES ? url : "", error);
    if (copied)
        text_buffer_printf(report, "Copied %" PRId64 " rows from %s to %s.\n", copy.rows,
                           copy.from->name, copy.to->name);
    database_close(copy.sqlite);
    database_close(copy.postgres);
    file_lock_release(lock);
    return copied;
}
