/* For the tables that refer to a commander by key, when a host gives that commander to a new key or
 * deletes them. */
#pragma once

#include "proto/link/identity.h"
#include "server/store/database.h"

/* Runs a constant statement that may use :old_key and :new_key. `to` may be NULL. */
bool key_change_run(Database *database, const char *sql, const PublicKey *from, const PublicKey *to,
                    Error *error);
