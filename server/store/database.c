#include "server/store/database.h"

#include <stdlib.h>

#include "common/base/util.h"

enum { CONCURRENT_ATTEMPTS = 4 };

bool database_transact(Database *database, Access access, DatabaseWork *work, void *argument,
                       Error *error)
{
    const DatabaseBackend *backend = database->backend;
    int attempts_left = access == ACCESS_WRITE_CONCURRENT ? CONCURRENT_ATTEMPTS : 1;
    do {
        database->clashed = database->in_doubt = false;
        if (backend->begin(database, access, error) && work(database, argument, error) &&
            backend->commit(database, access, error))
            return true;
        backend->roll_back(database);
    } while (database->clashed && --attempts_left > 0);
    return false;
}

bool database_run_missing_steps(Database *database, const Schema *schema, Error *error)
{
    for (int step = database->version; step < schema->version; step++)
        if (!database->backend->execute(database, schema->steps[step], error))
            return error_set(error, "the update to format %d failed, and changed nothing: %s",
                             step + 1, error->text);
    return database->backend->set_version(database, schema->version, error);
}

static bool run_missing_steps(Database *database, void *schema, Error *error)
{
    return database_run_missing_steps(database, schema, error);
}

bool database_migrate(Database *database, const Schema *schema, Error *error)
{
    if (database->version < schema->version &&
        !database_transact(database, ACCESS_WRITE, run_missing_steps, (void *)schema, error))
        return false;
    database->version = schema->version;
    return database->backend->execute(database, schema->extra_indexes, error);
}

bool database_accept_version(Database *database, int64_t version, const Schema *schema,
                             Error *error)
{
    if (version > schema->version)
        return error_set(error,
                         "%s is from a newer version of Witchspace (format %d, and this one "
                         "knows %d): update to use it",
                         database->name, (int)version, schema->version);
    database->version = (int)version;
    return true;
}

bool database_keep_integer(void *number, const SqlValue *values, UNUSED Error *error)
{
    *(int64_t *)number = values[0].integer;
    return true;
}

bool database_read_integer(Database *database, const char *sql, int64_t *number, Error *error)
{
    Statement *statement = database->backend->prepare(database, sql, error);
    return statement &&
           database->backend->run(database, statement, NULL, database_keep_integer, number, error);
}

void database_close(Database *database)
{
    if (!database)
        return;
    free(database->statements);
    database->backend->close(database);
}
