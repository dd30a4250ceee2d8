/* A node's batch of saves, which is committed only if the node's lease still holds.
 *
 * A batch that changes the shared state holds up every other node's until its commit. So it reads
 * that state back afterwards, in a transaction of its own, which holds up nobody. */
#pragma once

#include "server/core/commander_store.h"
#include "server/store/node_tables.h"
#include "server/store/store.h"

/* Is called in place of the batch's own `on_done`, with the outcome in the batch's request. If only
 * the reading back failed, the batch is `ok` and no longer `wants_update`. */
typedef void LeasedSaveHandler(void *context, SaveBatch *batch);

void leased_save(Store *store, NodeEpoch epoch, SaveBatch *batch, LeasedSaveHandler *handler,
                 void *context);
