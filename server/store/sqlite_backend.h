/* The SQLite backend, which keeps a store in one file. No other code knows SQLite's API.
 *
 * A file must have only one writing connection. Any number may read it, from any process, and each
 * sees the last commit without waiting for the writer. */
#pragma once

#include "server/store/database.h"

/* Creates the file if there is none, checks it, and brings it up to date, keeping a copy of an
 * older one beside it. A file that is damaged, foreign or too new is left as it was. Null on
 * failure. */
Database *sqlite_open_writer(const char *path, const Schema *schema, Error *error);

/* The file may be older than the schema, but not newer. Null on failure. */
Database *sqlite_open_reader(const char *path, const Schema *schema, Error *error);

/* A store that lives only in memory, brought up to date. It starts as a copy of `original`, which
 * is another of this backend's connections, or empty if that is null. Null on failure. */
Database *sqlite_open_memory(Database *original, const Schema *schema, Error *error);

/* Checks the store at `from` for damage, and writes its last commit to the new file `to`. A writer
 * may carry on meanwhile. */
bool sqlite_copy(const char *from, const char *to, const Schema *schema, Error *error);
