#include "server/store/postgres_backend.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/store/postgres_wire.h"

enum { SETTLE_LIMIT_S = 10, SETTLE_GAP_MS = 200, RECONNECT_GAP_MS = 250 };

/* The time-outs free the locks of a process that has frozen or been cut off. */
static const char SESSION_SETTINGS[] =
    "SET idle_in_transaction_session_timeout = '3s'; SET lock_timeout = '5s';"
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
    "SET tcp_user_timeout = '25s'; SET bytea_output = hex; SET extra_float_digits = 3;"
    "SET default_transaction_isolation = 'read committed';"
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'";

/* The backend's own tables, and the constraint that only several writers need. `commits` holds the
 * number of each connection's last transaction, which is how one in doubt is settled. */
static const char OWN_TABLES[] =
    "CREATE TABLE witchspace (format INT, extras TEXT); INSERT INTO witchspace VALUES (0, '');"
    "CREATE TABLE commits (writer BIGINT PRIMARY KEY, number BIGINT NOT NULL, committed BOOLEAN,"
    "  time TIMESTAMPTZ DEFAULT now())";

/* The backend's own statements. */
typedef enum {
    BEGIN_READ,
    BEGIN_WRITE,
    TAKE_TURN,
    STAMP,
    SETTLE,
    FORGET_OLD_STAMPS,
    COMMIT,
    ROLL_BACK,
    LISTEN,
    NOTIFY,
    HAS_TABLES,
    READ_FORMAT,
    WRITE_FORMAT,
    SWAP_EXTRAS,
    OWN_STATEMENT_COUNT,
} OwnStatement;

static const char *const OWN_SQL[OWN_STATEMENT_COUNT] = {
    [BEGIN_READ] = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
    [BEGIN_WRITE] = "BEGIN",
    /* The number is "WSpc". Unlike a SELECT this returns no row, so it is not waited for. */
    [TAKE_TURN] = "DO 'BEGIN PERFORM pg_advisory_xact_lock(1465086051); END'",
    /* A transaction that arrives after it has been settled breaks NOT NULL, and so fails. */
    [STAMP] = "INSERT INTO commits VALUES ($1, $2, true) ON CONFLICT (writer) DO UPDATE SET"
              " number = CASE WHEN commits.number < $2 THEN $2 END, committed = true, time = now()",
    [SETTLE] = "INSERT INTO commits VALUES ($1, $2, false) ON CONFLICT (writer) DO UPDATE SET"
               " number = $2, committed = commits.committed AND commits.number = $2"
               " RETURNING committed",
    [FORGET_OLD_STAMPS] = "DELETE FROM commits WHERE time < now() - interval '1 day'",
    [COMMIT] = "COMMIT",
    [ROLL_BACK] = "ROLLBACK",
    [LISTEN] = "LISTEN witchspace",
    [NOTIFY] = "SELECT pg_notify('witchspace', $1)",
    [HAS_TABLES] = "SELECT COUNT(*) FROM pg_tables"
                   " WHERE tablename = 'witchspace' AND schemaname = current_schema()",
    [READ_FORMAT] = "SELECT format FROM witchspace",
    [WRITE_FORMAT] = "UPDATE witchspace SET format = $1",
    [SWAP_EXTRAS] = "UPDATE witchspace SET extras = md5($1) WHERE extras != md5($1) RETURNING 1",
};

typedef struct {
    Database database;
    char *url;
    const Schema *schema;
    PostgresSession *session; /* null while there is none */
    uint64_t sessions_opened;
    double reconnect_at_s;
    Error connect_error;
    bool listening, in_transaction;
    Statement *statements, *own[OWN_STATEMENT_COUNT];
    int statement_count;
    int64_t writer, transactions; /* together, the id of the last transaction that wrote */
} Connection;

static bool explain(Connection *connection, Error *error)
{
    connection->database.clashed =
        connection->session && postgres_session_clashed(connection->session);
    return error_set(error, "cannot use %s: %s", connection->database.name, error->text);
}

static bool execute(Database *database, const char *sql, Error *error)
{
    Connection *connection = (Connection *)database;
    return postgres_run_script(connection->session, sql, error) || explain(connection, error);
}

/* It is compiled when it is first run in a session. */
static Statement *prepare(Database *database, const char *sql, UNUSED Error *error)
{
    Connection *connection = (Connection *)database;
    Statement *statement = postgres_statement_new(sql, ++connection->statement_count);
    statement->next = connection->statements;
    connection->statements = statement;
    return statement;
}

static bool run(Database *database, Statement *statement, const SqlValue *parameters,
                RowHandler *on_row, void *context, Error *error)
{
    Connection *connection = (Connection *)database;
    return postgres_run(connection->session, statement, parameters, on_row, context, error) ||
           explain(connection, error);
}

/* `answer` may be null. */
static bool run_own(Connection *connection, OwnStatement which, const SqlValue *parameters,
                    int64_t *answer, Error *error)
{
    return run(&connection->database, connection->own[which], parameters,
               answer ? database_keep_integer : NULL, answer, error);
}

static bool await(Connection *connection, Error *error)
{
    return postgres_await(connection->session, error) || explain(connection, error);
}

/* Sessions */

static void end_session(Connection *connection)
{
    postgres_session_close(connection->session);
    connection->session = NULL;
    connection->listening = connection->in_transaction = false;
}

static bool read_version(Connection *connection, Error *error)
{
    int64_t has_tables = 0, version = 0;
    return run_own(connection, HAS_TABLES, NULL, &has_tables, error) &&
           (!has_tables || run_own(connection, READ_FORMAT, NULL, &version, error)) &&
           database_accept_version(&connection->database, version, connection->schema, error);
}

static bool start_session(Connection *connection, Error *error)
{
    connection->session =
        postgres_session_open(connection->url, ++connection->sessions_opened, error);
    if (!connection->session)
        return explain(connection, error);
    return execute(&connection->database, SESSION_SETTINGS, error) &&
           read_version(connection, error);
}

/* For a moment after an attempt has failed, the next fail at once. A queue of requests then does
 * not wait out one time-out for each. */
static bool ensure_session(Connection *connection, Error *error)
{
    if (connection->session && postgres_session_is_alive(connection->session))
        return true;
    end_session(connection);
    if (monotonic_s() >= connection->reconnect_at_s) {
        if (start_session(connection, &connection->connect_error))
            return true;
        end_session(connection);
        connection->reconnect_at_s = monotonic_s() + RECONNECT_GAP_MS / 1000.0;
    }
    *error = connection->connect_error;
    return false;
}

/* Transactions */

static bool begin(Database *database, Access access, Error *error)
{
    Connection *connection = (Connection *)database;
    if (!ensure_session(connection, error))
        return false;
    if (access == ACCESS_SIGNAL) {
        connection->listening =
            connection->listening || run_own(connection, LISTEN, NULL, NULL, error);
        return connection->listening;
    }
    connection->in_transaction = true;
    return run_own(connection, access == ACCESS_READ ? BEGIN_READ : BEGIN_WRITE, NULL, NULL,
                   error) &&
           (access != ACCESS_WRITE || run_own(connection, TAKE_TURN, NULL, NULL, error));
}

static void roll_back(Database *database)
{
    Connection *connection = (Connection *)database;
    if (!connection->session)
        return;
    Error ignored;
    postgres_await(connection->session, &ignored);
    if (!postgres_session_is_alive(connection->session) ||
        (connection->in_transaction &&
         !(postgres_run(connection->session, connection->own[ROLL_BACK], NULL, NULL, NULL,
                        &ignored) &&
           postgres_await(connection->session, &ignored))))
        end_session(connection);
    connection->in_transaction = false;
}

/* The link failed after COMMIT was sent. This asks a new session what became of the transaction,
 * and at the same time makes sure that it cannot commit later. */
static bool settle(Connection *connection, const SqlValue *id)
{
    for (double began_s = monotonic_s(); monotonic_s() - began_s < SETTLE_LIMIT_S;) {
        int64_t committed = 0;
        if (ensure_session(connection, &(Error){0}) &&
            run_own(connection, SETTLE, id, &committed, &(Error){0}))
            return committed;
        sleep_ms(SETTLE_GAP_MS);
    }
    connection->database.in_doubt = true;
    return false;
}

static bool commit(Database *database, Access access, Error *error)
{
    Connection *connection = (Connection *)database;
    if (access == ACCESS_SIGNAL)
        return await(connection, error);
    if (access == ACCESS_READ) { /* what was read stands, so the answer is not waited for */
        connection->in_transaction = !run_own(connection, COMMIT, NULL, NULL, error);
        return !connection->in_transaction;
    }
    const SqlValue id[] = {{SQL_INTEGER, .integer = connection->writer},
                           {SQL_INTEGER, .integer = ++connection->transactions}};
    if (!run_own(connection, STAMP, id, NULL, error))
        return false;
    if (run_own(connection, COMMIT, NULL, NULL, error) && await(connection, error)) {
        connection->in_transaction = false;
        return true;
    }
    /* A server that is stopping may report an error for a commit that it has made. */
    if (database->clashed)
        return false;
    end_session(connection);
    return settle(connection, id);
}

static bool set_version(Database *database, int version, Error *error)
{
    return run_own((Connection *)database, WRITE_FORMAT,
                   &(SqlValue){SQL_INTEGER, .integer = version}, NULL, error);
}

/* Only a write can tell. */
static bool check_writable(UNUSED const Database *database, UNUSED Error *error)
{
    return true;
}

static bool notify(Database *database, const char *text, Error *error)
{
    return run_own((Connection *)database, NOTIFY,
                   &(SqlValue){SQL_TEXT, .bytes = text, .size = strlen(text)}, NULL, error);
}

static void take_notices(Database *database, NoticeHandler *on_notice, void *context)
{
    postgres_take_notices(((Connection *)database)->session, on_notice, context);
}

static void close_connection(Database *database)
{
    Connection *connection = (Connection *)database;
    end_session(connection);
    for (Statement *statement = connection->statements, *next = NULL; statement; statement = next) {
        next = statement->next;
        free(statement);
    }
    sodium_memzero(connection->url, strlen(connection->url));
    free(connection->url);
    free(connection);
}

static const DatabaseBackend BACKEND = {
    .execute = execute,
    .prepare = prepare,
    .run = run,
    .begin = begin,
    .commit = commit,
    .roll_back = roll_back,
    .set_version = set_version,
    .check_writable = check_writable,
    .close = close_connection,
    .notify = notify,
    .take_notices = take_notices,
};

/* Opening */

/* Making an index locks its table even if the index is there, so unchanged SQL is not run again. */
static bool run_extras(Connection *connection, Error *error)
{
    const Schema *schema = connection->schema;
    size_t size = strlen(schema->extra_indexes) + strlen(schema->cluster_tables) + 1;
    char *sql = allocate(size, 1);
    snprintf(sql, size, "%s%s", schema->extra_indexes, schema->cluster_tables);
    int64_t changed = 0;
    bool ok = run_own(connection, SWAP_EXTRAS,
                      &(SqlValue){SQL_TEXT, .bytes = sql, .size = size - 1}, &changed, error) &&
              (!changed || execute(&connection->database, sql, error));
    free(sql);
    return ok;
}

/* The version is read again, because another process may have had its turn first. */
static bool migrate(Database *database, UNUSED void *argument, Error *error)
{
    Connection *connection = (Connection *)database;
    return read_version(connection, error) &&
           (database->version > 0 || execute(database, OWN_TABLES, error)) &&
           database_run_missing_steps(database, connection->schema, error) &&
           run_extras(connection, error) &&
           run_own(connection, FORGET_OLD_STAMPS, NULL, NULL, error);
}

static bool check_up_to_date(const Connection *connection, Error *error)
{
    return connection->database.version == connection->schema->version ||
           error_set(error, "no server of this version has run on %s yet",
                     connection->database.name);
}

bool postgres_check_url(const char *url, Error *error)
{
    return postgres_describe_url(url, (char[PATH_SIZE]){0}, NULL, error);
}

bool postgres_url_has_password(const char *url)
{
    bool has_password = false;
    postgres_describe_url(url, (char[PATH_SIZE]){0}, &has_password, &(Error){0});
    return has_password;
}

Database *postgres_open(const char *url, const Schema *schema, Access access, Error *error)
{
    Connection *connection = allocate(1, sizeof *connection);
    Database *database = &connection->database;
    database->backend = &BACKEND;
    connection->url = memcpy(allocate(strlen(url) + 1, 1), url, strlen(url));
    connection->schema = schema;
    randombytes_buf(&connection->writer, sizeof connection->writer);
    for (OwnStatement which = 0; which < OWN_STATEMENT_COUNT; which++)
        connection->own[which] = prepare(database, OWN_SQL[which], error);
    if (postgres_describe_url(url, database->name, NULL, error) &&
        ensure_session(connection, error) &&
        (access == ACCESS_WRITE ? database_transact(database, access, migrate, NULL, error)
                                : check_up_to_date(connection, error))) {
        database->version = schema->version;
        return database;
    }
    database_close(database);
    return NULL;
}
