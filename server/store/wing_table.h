/* The table of who is in which wing. A wing has no row of its own: each member's has its name. */
#pragma once

#include "server/store/shared_writer.h"

/* Adds or replaces a member's row, or deletes it if its wing is 0. */
bool wing_table_set(SharedWriter *writer, const WingMemberRow *row);

/* Gives every member of `row->wing` its `wing_name`. */
bool wing_table_rename(SharedWriter *writer, const WingMemberRow *row);

/* Reads the wing that this key is in. It has no members if there is none. */
bool wing_table_read(Database *database, const PublicKey *key, WingRoster *roster, Error *error);

/* Moves a commander's place to the key `to`, or deletes it if that is NULL. */
bool wing_table_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                           Error *error);
