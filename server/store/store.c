#include "server/store/store.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/util.h"
#include "server/store/data_folder.h"
#include "server/store/schema.h"

typedef struct {
    RowChange *changes; /* each owns its row */
    int count;
} Batch;

struct Store {
    Database *reader, *writer;
    uv_thread_t thread;

    uv_mutex_t mutex; /* guards the rest, and is never held by the writer while it writes */
    uv_cond_t changed;
    Batch waiting;
    bool writing, closing, failed;
    Error failure;
};

static bool apply(Database *database, const RowChange *change, Error *error)
{
    if (!change->deletion)
        return table_put(database, change->table, change->row, error);
    Search search = {.clause = change->deletion, .example = change->row};
    return table_delete(database, change->table, search, error);
}

static bool commit(Database *database, const RowChange *changes, int count, Error *error)
{
    bool done = database_run(database, "BEGIN IMMEDIATE", error);
    for (int i = 0; done && i < count; i++)
        done = apply(database, &changes[i], error);
    if (done && database_run(database, "COMMIT", error))
        return true;
    database_run(database, "ROLLBACK", &(Error){0}); /* SQLite may have done so already */
    return false;
}

/* Called, and returns, with the mutex held. */
static void write_waiting(Store *store)
{
    Batch batch = store->waiting;
    store->waiting = (Batch){0};
    store->writing = true;
    uv_mutex_unlock(&store->mutex);

    Error error;
    bool done = commit(store->writer, batch.changes, batch.count, &error);
    for (int i = 0; i < batch.count; i++)
        free((void *)batch.changes[i].row);
    free(batch.changes);

    uv_mutex_lock(&store->mutex);
    store->writing = false;
    if (!done) {
        store->failed = true;
        store->failure = error;
    }
    uv_cond_broadcast(&store->changed);
}

static void run_writer(void *context)
{
    Store *store = context;
    uv_mutex_lock(&store->mutex);
    while (store->waiting.count || !store->closing) {
        if (store->waiting.count)
            write_waiting(store);
        else
            uv_cond_wait(&store->changed, &store->mutex);
    }
    uv_mutex_unlock(&store->mutex);
}

Store *store_open(const char *folder, Error *error)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, DATA_STORE_FILE, error))
        return NULL;
    Database *writer = database_open_writer(path, &store_schema, error);
    Database *reader = writer ? database_open_reader(path, &store_schema, error) : NULL;
    if (!reader) {
        database_close(writer);
        return NULL;
    }
    Store *store = allocate(1, sizeof *store);
    *store = (Store){.reader = reader, .writer = writer};
    if (uv_mutex_init(&store->mutex) || uv_cond_init(&store->changed) ||
        uv_thread_create(&store->thread, run_writer, store))
        abort(); /* out of memory */
    return store;
}

void store_close(Store *store)
{
    uv_mutex_lock(&store->mutex);
    store->closing = true;
    uv_cond_broadcast(&store->changed);
    uv_mutex_unlock(&store->mutex);
    uv_thread_join(&store->thread);
    uv_cond_destroy(&store->changed);
    uv_mutex_destroy(&store->mutex);
    database_close(store->reader);
    database_close(store->writer); /* last, so that it folds the log into the file */
    free(store);
}

Database *store_reader(Store *store)
{
    return store->reader;
}

void store_submit(Store *store, const RowChange *changes, int count)
{
    uv_mutex_lock(&store->mutex);
    Batch *batch = &store->waiting;
    batch->changes =
        array_grow(batch->changes, batch->count, batch->count + count, sizeof(RowChange));
    for (int i = 0; i < count; i++) {
        size_t size = changes[i].table->row_size;
        RowChange *copy = &batch->changes[batch->count++];
        *copy = changes[i];
        copy->row = memcpy(allocate(1, size), changes[i].row, size);
    }
    uv_mutex_unlock(&store->mutex);
    uv_cond_broadcast(&store->changed);
}

static bool is_busy(const Store *store)
{
    return store->writing || store->waiting.count;
}

CommitResult store_outcome(Store *store, bool wait, Error *error)
{
    uv_mutex_lock(&store->mutex);
    while (wait && is_busy(store))
        uv_cond_wait(&store->changed, &store->mutex);
    CommitResult result = is_busy(store)  ? COMMIT_PENDING
                          : store->failed ? COMMIT_FAILED
                                          : COMMIT_DONE;
    if (result == COMMIT_FAILED) {
        *error = store->failure;
        store->failed = false;
    }
    uv_mutex_unlock(&store->mutex);
    return result;
}

bool store_commit_now(Store *store, const RowChange *changes, int count, Error *error)
{
    uv_mutex_lock(&store->mutex);
    while (is_busy(store))
        uv_cond_wait(&store->changed, &store->mutex);
    bool done = commit(store->writer, changes, count, error);
    uv_mutex_unlock(&store->mutex);
    return done;
}
