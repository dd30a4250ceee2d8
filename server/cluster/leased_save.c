#include "server/cluster/leased_save.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "server/store/shared_tables.h"
#include "server/store/sql_commander_store.h"

typedef struct {
    StoreRequest request;
    Store *store;
    NodeEpoch epoch;
    SaveBatch *batch;
    bool reads_afterwards;
    LeasedSaveHandler *handler;
} LeasedSave;

static void finish(LeasedSave *save)
{
    save->handler(save->request.owner, save->batch);
    free(save);
}

static bool read_back(Database *database, void *argument, Error *error)
{
    const LeasedSave *save = argument;
    return shared_tables_read(database, &save->batch->shared.update, error);
}

static void on_read_back(StoreRequest *request)
{
    LeasedSave *save = (LeasedSave *)request;
    save->batch->shared.wants_update = request->ok;
    finish(save);
}

static bool changes_anything(const SaveBatch *batch)
{
    return batch->count > 0 || batch->shared.change_count > 0;
}

static bool write_batch(Database *database, void *argument, Error *error)
{
    const LeasedSave *save = argument;
    return (!changes_anything(save->batch) || node_tables_check(database, save->epoch, error)) &&
           sql_commander_store_save(database, save->batch, error);
}

static void on_written(StoreRequest *request)
{
    LeasedSave *save = (LeasedSave *)request;
    SaveBatch *batch = save->batch;
    batch->request.ok = request->ok;
    batch->request.in_doubt = request->in_doubt && changes_anything(batch);
    batch->request.error = request->error;
    batch->shared.wants_update |= save->reads_afterwards;
    if (!request->ok || !save->reads_afterwards) {
        finish(save);
        return;
    }
    request->on_done = on_read_back;
    store_submit(save->store, ACCESS_READ, read_back, request);
}

void leased_save(Store *store, NodeEpoch epoch, SaveBatch *batch, LeasedSaveHandler *handler,
                 void *context)
{
    SharedBatch *shared = &batch->shared;
    LeasedSave *save = allocate(1, sizeof *save);
    *save = (LeasedSave){.request = {.on_done = on_written, .owner = context},
                         .store = store,
                         .epoch = epoch,
                         .batch = batch,
                         .reads_afterwards = shared->wants_update && shared->change_count > 0,
                         .handler = handler};
    shared->wants_update &= !save->reads_afterwards;
    store_submit(store, ACCESS_WRITE_CONCURRENT, write_batch, &save->request);
}
