/* Galaxy events, and who has contributed to them. SharedChangeKind says what each change does. */
#pragma once

#include "server/store/shared_writer.h"

bool event_tables_start(SharedWriter *writer, const SharedChange *change);
bool event_tables_contribute(SharedWriter *writer, const SharedChange *change);
bool event_tables_settle(SharedWriter *writer, const SharedChange *change);
bool event_tables_forfeit(SharedWriter *writer, const PublicKey *key);

bool event_tables_read(Database *database, SharedUpdate *update, Error *error);

/* Moves a commander's contributions to a new key, or deletes them if `to` is NULL. */
bool event_tables_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                             Error *error);
