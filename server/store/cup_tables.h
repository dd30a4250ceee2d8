/* The tables of each server's latest cup: its entrants, its ties and their recordings. Servers that
 * share a database are told apart by their keys. */
#pragma once

#include "server/core/cup_record.h"
#include "server/store/database.h"

/* `record` starts as all zeros, and stays so if there has never been a cup. */
bool cup_tables_load(Database *database, const PublicKey *server, CupRecord *record, Error *error);

/* Does nothing if the store has this revision or a later one. */
bool cup_tables_save(Database *database, const PublicKey *server, const CupRecord *record,
                     Error *error);
