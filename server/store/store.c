#include "server/store/store.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/thread.h"
#include "server/store/data_folder.h"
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

struct Store {
    Lane lanes[ACCESS_WRITE + 1]; /* by Access */
    int unanswered;               /* submitted, and `on_done` has not been called */
    bool write_failed;            /* the last one that was answered */
    Error write_error;

    Mutex *mutex; /* guards each lane's queue and all that follows; never held during a job */
    Condition *job_finished;
    JobQueue finished;
    bool closing;
    void (*wake)(void *context);
    void *wake_context;
};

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
    mutex_lock(store->mutex);
    push(&store->finished, pop(&lane->waiting));
    condition_broadcast(store->job_finished);
    if ((job->access == ACCESS_READ || job->aside) && store->wake)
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
    if (lane->thread && !wait)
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

static bool open_lanes(Store *store, const char *folder, StoreMode mode, Error *error)
{
    char path[PATH_SIZE];
    Lane *reads = &store->lanes[ACCESS_READ], *writes = &store->lanes[ACCESS_WRITE];
    if (!path_join(path, folder, DATA_STORE_FILE, error))
        return false;
    writes->database = sqlite_open_writer(path, &store_schema, error);
    reads->database = writes->database ? sqlite_open_reader(path, &store_schema, error) : NULL;
    if (!reads->database || mode == STORE_PUMPED)
        return reads->database != NULL;
    reads->thread = thread_start(run_lane, reads, error);
    writes->thread = reads->thread ? thread_start(run_lane, writes, error) : NULL;
    return writes->thread != NULL;
}

Store *store_open(const char *folder, StoreMode mode, Error *error)
{
    Store *store = allocate(1, sizeof *store);
    store->mutex = mutex_create();
    store->job_finished = condition_create();
    for (int i = 0; i < COUNT_OF(store->lanes); i++)
        store->lanes[i] = (Lane){.store = store, .has_work = condition_create()};
    if (open_lanes(store, folder, mode, error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store)
{
    store_poll(store, true);
    mutex_lock(store->mutex);
    store->closing = true;
    mutex_unlock(store->mutex);
    /* The writer closes last, because only then can it copy its log into the file. */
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
    push(&store->lanes[access].waiting, job);
    mutex_unlock(store->mutex);
    condition_broadcast(store->lanes[access].has_work);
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
    if (job->access == ACCESS_WRITE && !job->aside) {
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
        drain(&store->lanes[ACCESS_READ], wait);
        drain(&store->lanes[ACCESS_WRITE], wait);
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
    Lane *writes = &store->lanes[ACCESS_WRITE];
    drain(writes, true);
    return database_transact(writes->database, access, work, argument, error);
}

bool store_is_saving(const Store *store, Error *error)
{
    const Database *writer = store->lanes[ACCESS_WRITE].database;
    if (store->write_failed)
        *error = store->write_error;
    return !store->write_failed && writer->backend->check_writable(writer, error);
}

bool store_read_folder(const char *folder, DatabaseWork *work, void *argument, Error *error)
{
    char path[PATH_SIZE];
    if (!data_folder_find_store(path, folder, error))
        return false;
    Database *database = sqlite_open_reader(path, &store_schema, error);
    if (database && database->version < store_schema.version) { /* a reader must not migrate it */
        Database *file = database;
        database = sqlite_open_memory(file, &store_schema, error);
        database_close(file);
    }
    bool done = database && database_transact(database, ACCESS_READ, work, argument, error);
    database_close(database);
    return done;
}
