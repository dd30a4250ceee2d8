/* The store: the SQLite file in the data folder, and the one thread that writes to it.
 *
 * The tick thread submits changes and carries on. The writer takes all that is waiting as one batch
 * and commits it whole or not at all, so a slow disk makes batches larger and never a tick longer.
 * Reads go through a connection of their own, which sees the last commit and waits for nothing. */
#pragma once

#include "server/core/commander_store.h"
#include "server/store/table.h"

typedef struct Store Store;

typedef struct {
    const Table *table;
    const void *row;
    /* Null adds or replaces the row. Otherwise, the clause of a Search for rows to delete. */
    const char *deletion;
} RowChange;

/* The caller must hold the folder's lock. Null on failure. */
Store *store_open(const char *folder, Error *error);

/* Waits for the last batch. */
void store_close(Store *store);

/* For table_select, on the thread that opened the store. */
Database *store_reader(Store *store);

/* Copies the changes. They are made in order, and in one batch. */
void store_submit(Store *store, const RowChange *changes, int count);

/* How everything submitted since the last settled outcome has fared. With `wait`, it blocks rather
 * than say COMMIT_PENDING. */
CommitResult store_outcome(Store *store, bool wait, Error *error);

/* For the host's own rare edits: waits for the writer, and then commits these changes before it
 * returns. It has no bearing on store_outcome. */
bool store_commit_now(Store *store, const RowChange *changes, int count, Error *error);
