#include "server/store/database.h"

#include <stdlib.h>

bool database_transact(Database *database, Access access, DatabaseWork *work, void *argument,
                       Error *error)
{
    const DatabaseBackend *backend = database->backend;
    if (backend->begin(database, access, error) && work(database, argument, error) &&
        backend->commit(database, access, error))
        return true;
    backend->roll_back(database);
    return false;
}

static bool run_missing_steps(Database *database, void *argument, Error *error)
{
    const Schema *schema = argument;
    for (int step = database->version; step < schema->version; step++)
        if (!database->backend->execute(database, schema->steps[step], error))
            return error_set(error, "the update to format %d failed, and changed nothing: %s",
                             step + 1, error->text);
    return database->backend->set_version(database, schema->version, error);
}

bool database_migrate(Database *database, const Schema *schema, Error *error)
{
    if (database->version < schema->version &&
        !database_transact(database, ACCESS_WRITE, run_missing_steps, (void *)schema, error))
        return false;
    database->version = schema->version;
    return database->backend->execute(database, schema->extra_indexes, error);
}

void database_close(Database *database)
{
    if (!database)
        return;
    free(database->statements);
    database->backend->close(database);
}
