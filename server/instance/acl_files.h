/* Takes bans.json and mutes.json into the store. Version 0.1.0 kept its lists in them, and they
 * still serve for adding many entries at once:
 *
 *     {"version": 1, "entries": [{"who": KEY OR ADDRESS, "name": "...", "reason": "..."}]}
 */
#pragma once

#include "server/store/acl_table.h"
#include "server/store/store.h"

/* Returns a new array, or NULL if the file is not understood. */
AclEntry *acl_file_read(const char *path, AclList list, int *count, Error *error);

/* Blocks. A file is renamed once its entries are committed, and left alone if it has a mistake. */
bool acl_files_import(Store *store, const char *folder, Error *error);
