#include "server/store/store.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/thread.h"
#include "server/store/data_folder.h"
#include "server/store/postgres_backend.h"
#include "server/store/schema.h"
#include "server/store/sqlite_backend.h"

typedef struct Job {
    struct Job *next;
    Access access;
    DatabaseWork *work;
    StoreRequest *request;
    bool aside;
} Job;

typedef struct {
    Job *first, *last;
} JobQueue;

/* A connection, and the jobs that are waiting for it. */
typedef struct {
    Store *store;
    Database *database;
    Thread *thread; /* null if the store is pumped */
    Condition *has_work;
    JobQueue waiting; /* the first stays here while it runs */
} Lane;

/* The signals' lane is opened only in a shared store. The writer closes last, because only then can
 * SQLite copy its log into the file. */
enum { LANE_SIGNALS, LANE_READS, LANE_WRITES, STORE_LANES };

struct Store {
    Lane lanes[STORE_LANES];
    int unanswered;    /* submitted, and `on_done` has not been called */
    bool write_failed; /* the last one that was answered */
    Error write_error;

    Mutex *mutex; /* guards each lane's queue and all that follows; never held during a job */
    Condition *job_finished;
    JobQueue finished;
    bool closing;
    void (*wake)(void *context);
    void *wake_context;
};

static Lane *lane_for(Store *store, Access access)
{
    return &store->lanes[access == ACCESS_READ     ? LANE_READS
                         : access == ACCESS_SIGNAL ? LANE_SIGNALS
                                                   : LANE_WRITES];
}

static void push(JobQueue *queue, Job *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static Job *pop(JobQueue *queue)
{
    Job *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}

/* The mutex is held on entry and on return. */
static void run_first_job(Lane *lane)
{
    Store *store = lane->store;
    Job *job = lane->waiting.first;
    StoreRequest *request = job->request;
    mutex_unlock(store->mutex);
    request->ok = !job->work || database_transact(lane->database, job->access, job->work, request,
                                                  &request->error);
    request->in_doubt = !request->ok && lane->database->in_doubt;
    bool is_urgent = job->access == ACCESS_READ || job->aside ||
                     (job->access == ACCESS_WRITE && database_is_shared(lane->database));
    mutex_lock(store->mutex);
    push(&store->finished, pop(&lane->waiting));
    condition_broadcast(store->job_finished);
    if (is_urgent && store->wake)
        store->wake(store->wake_context);
}

static void run_lane(void *context)
{
    Lane *lane = context;
    Store *store = lane->store;
    mutex_lock(store->mutex);
    while (!store->closing) {
        if (lane->waiting.first)
            run_first_job(lane);
        else
            condition_wait(lane->has_work, store->mutex);
    }
    mutex_unlock(store->mutex);
}

/* Runs the lane's jobs if it has no thread. Otherwise waits for them, if asked to. */
static void drain(Lane *lane, bool wait)
{
    Store *store = lane->store;
    if (!lane->database || (lane->thread && !wait))
        return;
    mutex_lock(store->mutex);
    while (lane->waiting.first) {
        if (lane->thread)
            condition_wait(store->job_finished, store->mutex);
        else
            run_first_job(lane);
    }
    mutex_unlock(store->mutex);
}

static Database *open_database(const char *folder, Access access, Error *error)
{
    if (data_folder_has_url(folder)) {
        char *url = data_folder_read_url(folder, error);
        Database *database = url ? postgres_open(url, &store_schema, access, error) : NULL;
        free(url);
        return database;
    }
    char path[PATH_SIZE];
    if (!path_join(path, folder, DATA_STORE_FILE, error))
        return NULL;
    return (access == ACCESS_WRITE ? sqlite_open_writer : sqlite_open_reader)(path, &store_schema,
                                                                              error);
}

static bool open_lane(Store *store, const char *folder, Access access, StoreMode mode, Error *error)
{
    Lane *lane = lane_for(store, access);
    lane->database = open_database(folder, access, error);
    if (!lane->database || mode == STORE_PUMPED)
        return lane->database != NULL;
    lane->thread = thread_start(run_lane, lane, error);
    return lane->thread != NULL;
}

Store *store_open(const char *folder, StoreMode mode, Error *error)
{
    Store *store = allocate(1, sizeof *store);
    store->mutex = mutex_create();
    store->job_finished = condition_create();
    for (int i = 0; i < COUNT_OF(store->lanes); i++)
        store->lanes[i] = (Lane){.store = store, .has_work = condition_create()};
    if (open_lane(store, folder, ACCESS_WRITE, mode, error) &&
        open_lane(store, folder, ACCESS_READ, mode, error) &&
        (!store_is_shared(store) || open_lane(store, folder, ACCESS_SIGNAL, mode, error)))
        return store;
    store_close(store);
    return NULL;
}

bool store_is_shared(const Store *store)
{
    return database_is_shared(store->lanes[LANE_WRITES].database);
}

void store_close(Store *store)
{
    store_poll(store, true);
    mutex_lock(store->mutex);
    store->closing = true;
    mutex_unlock(store->mutex);
    for (Lane *lane = store->lanes; lane < store->lanes + COUNT_OF(store->lanes); lane++) {
        condition_broadcast(lane->has_work);
        if (lane->thread)
            thread_join(lane->thread);
        condition_destroy(lane->has_work);
        database_close(lane->database);
    }
    condition_destroy(store->job_finished);
    mutex_destroy(store->mutex);
    free(store);
}

static void submit(Store *store, Job queued)
{
    Job *job = allocate(1, sizeof *job);
    *job = queued;
    Access access = job->access;
    store->unanswered++;
    mutex_lock(store->mutex);
    push(&lane_for(store, access)->waiting, job);
    mutex_unlock(store->mutex);
    condition_broadcast(lane_for(store, access)->has_work);
}

void store_submit(Store *store, Access access, DatabaseWork *work, StoreRequest *request)
{
    submit(store, (Job){.access = access, .work = work, .request = request});
}

void store_submit_aside(Store *store, Access access, DatabaseWork *work, StoreRequest *request)
{
    submit(store, (Job){.access = access, .work = work, .request = request, .aside = true});
}

static bool answer_one(Store *store)
{
    mutex_lock(store->mutex);
    Job *job = pop(&store->finished);
    mutex_unlock(store->mutex);
    if (!job)
        return false;
    StoreRequest *request = job->request;
    if (lane_for(store, job->access) == &store->lanes[LANE_WRITES] && !job->aside) {
        store->write_failed = !request->ok;
        store->write_error = request->error;
    }
    free(job);
    store->unanswered--;
    request->on_done(request);
    return true;
}

void store_poll(void *context, bool wait)
{
    Store *store = context;
    while (store->unanswered > 0) { /* an answer may lead to a new request */
        for (int i = 0; i < STORE_LANES; i++)
            drain(&store->lanes[i], wait);
        if (!answer_one(store))
            return;
    }
}

void store_set_wake(Store *store, void (*wake)(void *context), void *context)
{
    mutex_lock(store->mutex);
    store->wake = wake;
    store->wake_context = context;
    mutex_unlock(store->mutex);
}

/* Only this thread submits jobs, so once the lane is empty its connection is free to borrow. */
bool store_transact(Store *store, Access access, DatabaseWork *work, void *argument, Error *error)
{
    Lane *writes = &store->lanes[LANE_WRITES];
    drain(writes, true);
    return database_transact(writes->database, access, work, argument, error);
}

bool store_is_saving(const Store *store, Error *error)
{
    const Database *writer = store->lanes[LANE_WRITES].database;
    if (store->write_failed)
        *error = store->write_error;
    return !store->write_failed && writer->backend->check_writable(writer, error);
}

bool store_read_folder(const char *folder, DatabaseWork *work, void *argument, Error *error)
{
    char path[PATH_SIZE];
    if (!data_folder_find_store(path, folder, error))
        return false;
    Database *database = open_database(folder, ACCESS_READ, error);
    if (database && database->version < store_schema.version) { /* a reader must not migrate it */
        Database *file = database;
        database = sqlite_open_memory(file, &store_schema, error);
        database_close(file);
    }
    bool done = database && database_transact(database, ACCESS_READ, work, argument, error);
    database_close(database);
    return done;
}
