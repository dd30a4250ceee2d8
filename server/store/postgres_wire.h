/* One session with a PostgreSQL server. No other code knows libpq's API.
 *
 * Statements are pipelined: one that returns no rows is sent without waiting for its answer, so a
 * batch of saves costs one round trip. Its failure is reported by the next call that waits. No wait
 * is without a limit, so a link that has been cut fails like one that has been closed. */
#pragma once

#include "server/store/database.h"

typedef struct PostgresSession PostgresSession;

struct Statement {
    struct Statement *next; /* for its owner's list */
    char name[16];
    int parameter_count;
    uint64_t prepared_in; /* the id of the session that knows it */
    bool returns_rows;    /* known once it has been prepared */
    char sql[];
};

/* Free it with free(). `number` must differ for each statement of a session. */
Statement *postgres_statement_new(const char *sql, int number);

/* Checks a URL, and says which database it names. `has_password` may be null. */
bool postgres_describe_url(const char *url, char name[PATH_SIZE], bool *has_password, Error *error);

/* `id` is not 0, and differs from that of every earlier session with the same statements. */
PostgresSession *postgres_session_open(const char *url, uint64_t id, Error *error);

/* Takes null too. The server rolls back a transaction that is open. */
void postgres_session_close(PostgresSession *session);

/* False once the link has failed, or the server has hung up. It does not wait. */
bool postgres_session_is_alive(PostgresSession *session);

/* Whether the last failure was a clash with another transaction, which a second try may avoid. */
bool postgres_session_clashed(const PostgresSession *session);

/* `on_row` may be null. */
bool postgres_run(PostgresSession *session, Statement *statement, const SqlValue *parameters,
                  RowHandler *on_row, void *context, Error *error);

/* Waits for every statement that has been sent, and reports the first that failed. */
bool postgres_await(PostgresSession *session, Error *error);

/* Runs any number of statements without parameters, and waits as long as a migration may take. */
bool postgres_run_script(PostgresSession *session, const char *sql, Error *error);

/* Hands over the notifications that have arrived. */
void postgres_take_notices(PostgresSession *session, NoticeHandler *on_notice, void *context);
