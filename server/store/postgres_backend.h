/* The PostgreSQL backend, which lets several processes share one store.
 *
 * A connection that is lost is made again by the next transaction. No message ever holds the URL,
 * because the URL may hold a password. A build without libpq has without_postgres.c instead. */
#pragma once

#include "server/store/database.h"

/* Checks the form of a postgresql:// URL, and connects to nothing. */
bool postgres_check_url(const char *url, Error *error);

bool postgres_url_has_password(const char *url);

/* For writing, it creates the tables or brings them up to date. For reading, they must be up to
 * date already. A store that is too new is refused. Null on failure. */
Database *postgres_open(const char *url, const Schema *schema, Access access, Error *error);
