/* The PostgreSQL server that tests/long/cluster.sh starts for its tests. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool test_postgres_is_running(void);

/* Makes an empty database, and returns its URL. More parameters may be added after an "&". */
const char *test_postgres_new_database(void);

/* Makes a new database the store of a data folder, and returns its URL. */
const char *test_postgres_use_in(const char *folder);

/* The same, unless the folder has a database already. */
const char *test_postgres_url_for(const char *folder);

/* Each opens the database as a store, which makes its tables, and runs the SQL. */
void test_postgres_execute(const char *url, const char *sql);
int64_t test_postgres_integer(const char *url, const char *sql);
