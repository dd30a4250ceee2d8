#include "server/store/postgres_wire.h"

#include <inttypes.h>
#include <libpq-fe.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/socket_wait.h"

enum {
    ANSWER_LIMIT_MS = 6000,
    SCRIPT_LIMIT_MS = 10 * 60 * 1000,
    UNANSWERED_MAX = 500, /* keeps a copy of a whole store out of memory */
    NUMBER_TEXT_SIZE = 32,
};

/* PostgreSQL's fixed numbers for its types. */
enum { OID_BOOL = 16, OID_BYTEA = 17, OID_INT8 = 20, OID_INT2 = 21, OID_INT4 = 23 };
enum { OID_FLOAT8 = 701, OID_NUMERIC = 1700 };

struct PostgresSession {
    PGconn *connection;
    uint64_t id;
    int unanswered; /* statements, each of which is followed by a sync */
    bool lost, clashed;
};

/* URLs */

static const char *option_value(const PQconninfoOption *options, const char *keyword)
{
    while (options->keyword && strcmp(options->keyword, keyword) != 0)
        options++;
    return options->val ? options->val : "";
}

/* libpq's own complaint is not passed on, because it quotes the URL. A password with a bare @ or /
 * in it would be read as part of the host or the database's name, and be shown with them. */
bool postgres_describe_url(const char *url, char name[PATH_SIZE], bool *has_password, Error *error)
{
    bool is_url = strncmp(url, "postgresql://", strlen("postgresql://")) == 0 ||
                  strncmp(url, "postgres://", strlen("postgres://")) == 0;
    PQconninfoOption *options = is_url ? PQconninfoParse(url, NULL) : NULL;
    const char *host = options ? option_value(options, "host") : "";
    const char *database = options ? option_value(options, "dbname") : "";
    bool valid = options && !strchr(host, '@') && !strchr(database, '@') &&
                 !strchr(option_value(options, "port"), '@');
    if (valid)
        snprintf(name, PATH_SIZE, "the database '%.64s' at %.200s", database,
                 *host ? host : "this machine");
    if (has_password)
        *has_password = options && (!valid || *option_value(options, "password"));
    PQconninfoFree(options);
    return valid || error_set(error, "it must be a URL such as postgresql://USER:PASSWORD@HOST/"
                                     "DATABASE, with %%40 for @ and %%2F for / in the password");
}

/* Sessions */

static bool fail_with_first_line(const char *message, Error *error)
{
    return error_set(error, "%.*s", (int)strcspn(message, "\n"), message);
}

static bool fail_lost(PostgresSession *session, Error *error)
{
    session->lost = true;
    return fail_with_first_line(PQerrorMessage(session->connection), error);
}

static void ignore_notice(UNUSED void *context, UNUSED const char *message)
{
}

PostgresSession *postgres_session_open(const char *url, uint64_t id, Error *error)
{
    /* The URL may override what comes before it. */
    const char *const keywords[] = {"connect_timeout", "application_name", "dbname",
                                    "client_encoding", NULL};
    const char *const values[] = {"3", "witchspace", url, "UTF8", NULL};
    PostgresSession *session = allocate(1, sizeof *session);
    session->id = id;
    session->connection = PQconnectdbParams(keywords, values, true);
    PQsetNoticeProcessor(session->connection, ignore_notice, NULL);
    if (PQstatus(session->connection) == CONNECTION_OK &&
        PQsetnonblocking(session->connection, true) == 0 &&
        PQenterPipelineMode(session->connection))
        return session;
    fail_lost(session, error);
    postgres_session_close(session);
    return NULL;
}

void postgres_session_close(PostgresSession *session)
{
    if (session)
        PQfinish(session->connection);
    free(session);
}

bool postgres_session_is_alive(PostgresSession *session)
{
    /* A server that stops sends its reason first, so the end of the stream takes a second read. */
    while (!session->lost && socket_wait(PQsocket(session->connection), false, 0))
        session->lost = !PQconsumeInput(session->connection);
    return !session->lost;
}

bool postgres_session_clashed(const PostgresSession *session)
{
    return session->clashed;
}

/* Answers */

static bool await_result(PostgresSession *session, int limit_ms, Error *error)
{
    PGconn *connection = session->connection;
    while (PQisBusy(connection)) {
        int unsent = PQflush(connection);
        if (unsent < 0)
            return fail_lost(session, error);
        if (!PQisBusy(connection)) /* flushing also reads */
            break;
        if (!socket_wait(PQsocket(connection), unsent, limit_ms)) {
            session->lost = true;
            return error_set(error, "it has not answered for %d s", limit_ms / 1000);
        }
        if (!PQconsumeInput(connection))
            return fail_lost(session, error);
    }
    return PQstatus(connection) == CONNECTION_OK || fail_lost(session, error);
}

/* Bytes are decoded over their own hexadecimal text. */
static SqlValue read_value(const PGresult *result, int row, int column)
{
    char *text = PQgetvalue(result, row, column);
    size_t size = (size_t)PQgetlength(result, row, column);
    if (PQgetisnull(result, row, column))
        return (SqlValue){.type = SQL_NULL};
    switch (PQftype(result, column)) {
    case OID_BOOL:
        return (SqlValue){SQL_INTEGER, .integer = *text == 't'};
    case OID_INT2:
    case OID_INT4:
    case OID_INT8:
    case OID_NUMERIC: /* a sum of integers */
        return (SqlValue){SQL_INTEGER, .integer = strtoll(text, NULL, 10)};
    case OID_FLOAT8:
        return (SqlValue){SQL_REAL, .real = strtod(text, NULL)};
    case OID_BYTEA:
        sodium_hex2bin((uint8_t *)text, size, text + 2, size - 2, NULL, &size, NULL);
        return (SqlValue){SQL_BYTES, .bytes = text, .size = size};
    default:
        return (SqlValue){SQL_TEXT, .bytes = text, .size = size};
    }
}

/* What to do with the answer to the last statement that was sent. */
typedef struct {
    Statement *statement;
    RowHandler *on_row;
    void *context;
} Reader;

static bool read_rows(const PGresult *result, const Reader *reader, Error *error)
{
    reader->statement->returns_rows = true;
    SqlValue values[SQL_VALUES_MAX] = {0};
    for (int row = 0; reader->on_row && row < PQntuples(result); row++) {
        for (int column = 0; column < min_int(PQnfields(result), SQL_VALUES_MAX); column++)
            values[column] = read_value(result, row, column);
        if (!reader->on_row(reader->context, values, error))
            return false;
    }
    return true;
}

static bool check_result(PostgresSession *session, const PGresult *result, Error *error)
{
    if (PQresultStatus(result) != PGRES_FATAL_ERROR)
        return true;
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    /* A unique constraint, or a deadlock. */
    session->clashed = state && (strcmp(state, "23505") == 0 || strcmp(state, "40P01") == 0);
    return fail_with_first_line(message ? message : PQresultErrorMessage(result), error);
}

/* After a failure it still reads on, so that the session can be used again. */
static bool read_answers(PostgresSession *session, const Reader *reader, Error *error)
{
    bool ok = true;
    session->clashed = false;
    while (session->unanswered > 0) {
        if (session->lost)
            return ok && error_set(error, "the link was lost");
        if (!await_result(session, ANSWER_LIMIT_MS, ok ? error : &(Error){0}))
            return false;
        PGresult *result = PQgetResult(session->connection);
        if (!result)
            continue;
        if (PQresultStatus(result) == PGRES_PIPELINE_SYNC)
            session->unanswered--;
        else if (ok && reader && PQresultStatus(result) == PGRES_TUPLES_OK)
            ok = read_rows(result, reader, error);
        else if (ok)
            ok = check_result(session, result, error);
        PQclear(result);
    }
    return ok;
}

bool postgres_await(PostgresSession *session, Error *error)
{
    return read_answers(session, NULL, error);
}

/* Statements */

Statement *postgres_statement_new(const char *sql, int number)
{
    size_t size = strlen(sql) + 1;
    Statement *statement = allocate(1, sizeof *statement + size);
    memcpy(statement->sql, sql, size);
    snprintf(statement->name, sizeof statement->name, "s%d", number);
    for (const char *sign = sql; (sign = strchr(sign, '$')); sign++)
        statement->parameter_count =
            max_int(statement->parameter_count, (int)strtol(sign + 1, NULL, 10));
    return statement;
}

/* Every statement is followed by a sync. The server then counts a process that freezes between two
 * of them as idle in its transaction, and frees its locks. */
static bool finish_sending(PostgresSession *session, bool sent, Error *error)
{
    session->unanswered++;
    return (sent && PQpipelineSync(session->connection)) || fail_lost(session, error);
}

/* Numbers are declared as wide as they can be. The server infers the type of anything else. */
static bool prepare(PostgresSession *session, Statement *statement, const SqlValue *parameters,
                    Error *error)
{
    Oid types[SQL_VALUES_MAX];
    for (int i = 0; i < statement->parameter_count; i++)
        types[i] = parameters[i].type == SQL_INTEGER ? OID_INT8
                   : parameters[i].type == SQL_REAL  ? OID_FLOAT8
                                                     : 0;
    bool sent = PQsendPrepare(session->connection, statement->name, statement->sql,
                              statement->parameter_count, types);
    if (!finish_sending(session, sent, error) || !postgres_await(session, error))
        return false;
    statement->prepared_in = session->id;
    return true;
}

/* Numbers go as text, and text and bytes as they are. PostgreSQL would refuse text that was cut in
 * the middle of a character, and with it the whole batch, so such an end is left off. */
static bool send_statement(PostgresSession *session, const Statement *statement,
                           const SqlValue *parameters, Error *error)
{
    char numbers[SQL_VALUES_MAX][NUMBER_TEXT_SIZE];
    const char *values[SQL_VALUES_MAX];
    int sizes[SQL_VALUES_MAX], is_binary[SQL_VALUES_MAX];
    for (int i = 0; i < statement->parameter_count; i++) {
        const SqlValue *value = &parameters[i];
        is_binary[i] = value->type == SQL_TEXT || value->type == SQL_BYTES;
        sizes[i] = (int)(value->type == SQL_TEXT ? text_valid_length(value->bytes, value->size)
                                                 : value->size);
        values[i] = !is_binary[i] ? numbers[i] : value->size > 0 ? value->bytes : "";
        if (value->type == SQL_INTEGER)
            snprintf(numbers[i], sizeof numbers[i], "%" PRId64, value->integer);
        else if (value->type == SQL_REAL)
            snprintf(numbers[i], sizeof numbers[i], "%.17g", value->real);
        else if (value->type == SQL_NULL)
            values[i] = NULL;
    }
    bool sent = PQsendQueryPrepared(session->connection, statement->name,
                                    statement->parameter_count, values, sizes, is_binary, 0);
    return finish_sending(session, sent, error);
}

bool postgres_run(PostgresSession *session, Statement *statement, const SqlValue *parameters,
                  RowHandler *on_row, void *context, Error *error)
{
    bool is_new = statement->prepared_in != session->id;
    if (is_new &&
        !(postgres_await(session, error) && prepare(session, statement, parameters, error)))
        return false;
    if (!send_statement(session, statement, parameters, error))
        return false;
    if (!is_new && !statement->returns_rows && session->unanswered < UNANSWERED_MAX)
        return true;
    if (read_answers(session, &(Reader){statement, on_row, context}, error))
        return true;
    statement->returns_rows |= is_new; /* it is not known, and waiting is always safe */
    return false;
}

bool postgres_run_script(PostgresSession *session, const char *sql, Error *error)
{
    PGconn *connection = session->connection;
    if (!postgres_await(session, error))
        return false;
    if (!PQexitPipelineMode(connection) || !PQsendQuery(connection, sql))
        return fail_lost(session, error);
    bool ok = true;
    while (await_result(session, SCRIPT_LIMIT_MS, error)) {
        PGresult *result = PQgetResult(connection);
        if (!result)
            return (PQenterPipelineMode(connection) || fail_lost(session, error)) && ok;
        ok = ok && check_result(session, result, error);
        PQclear(result);
    }
    return false;
}

void postgres_take_notices(PostgresSession *session, NoticeHandler *on_notice, void *context)
{
    for (PGnotify *notice; (notice = PQnotifies(session->connection)); PQfreemem(notice))
        if (notice->be_pid != PQbackendPID(session->connection))
            on_notice(context, notice->extra);
}
