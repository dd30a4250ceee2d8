/* Stands in for the PostgreSQL backend in a build that has no libpq. */
#include "common/base/util.h"
#include "server/store/postgres_backend.h"

bool postgres_check_url(UNUSED const char *url, Error *error)
{
    return error_set(error, "this build of Witchspace cannot use PostgreSQL: leave store.url "
                            "empty, or use the Debian package or a build from source");
}

bool postgres_url_has_password(UNUSED const char *url)
{
    return false;
}

Database *postgres_open(const char *url, UNUSED const Schema *schema, UNUSED Access access,
                        Error *error)
{
    postgres_check_url(url, error);
    return NULL;
}
