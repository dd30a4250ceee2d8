/* Applies a batch's changes to the shared state, and reads back what the batch asks for. The model
 * is in server/core/shared_state.h; each kind of row has a file of its own. */
#pragma once

#include "server/core/shared_state.h"
#include "server/store/database.h"

/* Call it in the batch's transaction, after its commanders have been written. */
bool shared_tables_run(Database *database, SharedBatch *batch, Error *error);

/* Fills in everything after `update->since`. It only reads. */
bool shared_tables_read(Database *database, SharedUpdate *update, Error *error);
