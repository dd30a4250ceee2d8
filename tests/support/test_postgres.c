#include "tests/support/test_postgres.h"

#include <sodium.h>

#include "common/platform/process.h"
#include "server/store/data_folder.h"
#include "server/store/postgres_backend.h"
#include "server/store/schema.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static const char *server_url(void)
{
    return environment_get("WITCHSPACE_TEST_POSTGRES");
}

bool test_postgres_is_running(void)
{
    return server_url() != NULL;
}

/* `answer` is null for SQL that returns nothing. */
static void run_sql(const char *url, const char *sql, int64_t *answer)
{
    Error error;
    Database *database = postgres_open(url, &store_schema, ACCESS_WRITE, &error);
    bool ok = database && (answer ? database_read_integer(database, sql, answer, &error)
                                  : database->backend->execute(database, sql, &error));
    database_close(database);
    if (!ok)
        fail_msg("%s", error.text);
}

void test_postgres_execute(const char *url, const char *sql)
{
    run_sql(url, sql, NULL);
}

int64_t test_postgres_integer(const char *url, const char *sql)
{
    int64_t answer = -1;
    run_sql(url, sql, &answer);
    return answer;
}

const char *test_postgres_new_database(void)
{
    if (!test_postgres_is_running())
        fail_msg("this needs PostgreSQL: run tests/long/cluster.sh");
    const char *name = scratch_text("test_%u", (unsigned)randombytes_random());
    test_postgres_execute(server_url(), scratch_text("CREATE DATABASE %s", name));
    return scratch_text("%s&dbname=%s", server_url(), name);
}

const char *test_postgres_use_in(const char *folder)
{
    const char *url = test_postgres_new_database();
    assert_true(data_folder_note_url(folder, url, &(Error){0}));
    return url;
}

const char *test_postgres_url_for(const char *folder)
{
    return data_folder_has_url(folder) ? scratch_read(scratch_text("%s/" DATA_URL_FILE, folder))
                                       : test_postgres_use_in(folder);
}
