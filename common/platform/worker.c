#include "common/platform/worker.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/thread.h"

struct Worker {
    Thread *thread;
    Mutex *mutex; /* guards the rest */
    Condition *changed;
    WorkerJob *job; /* null when idle */
    void *context;
    bool closing;
    bool abandoned; /* so the thread frees the worker, and `memory` */
    void *memory;
};

static void destroy(Worker *worker)
{
    condition_destroy(worker->changed);
    mutex_destroy(worker->mutex);
    free(worker->memory);
    free(worker);
}

static void run_jobs(void *context)
{
    Worker *worker = context;
    mutex_lock(worker->mutex);
    while (worker->job || !worker->closing) {
        if (!worker->job) {
            condition_wait(worker->changed, worker->mutex);
            continue;
        }
        mutex_unlock(worker->mutex);
        worker->job(worker->context);
        mutex_lock(worker->mutex);
        worker->job = NULL;
        condition_broadcast(worker->changed);
    }
    bool abandoned = worker->abandoned;
    mutex_unlock(worker->mutex);
    if (abandoned)
        destroy(worker);
}

Worker *worker_open(Error *error)
{
    Worker *worker = allocate(1, sizeof *worker);
    worker->mutex = mutex_create();
    worker->changed = condition_create();
    worker->thread = thread_start(run_jobs, worker, error);
    if (worker->thread)
        return worker;
    destroy(worker);
    return NULL;
}

void worker_run(Worker *worker, WorkerJob *job, void *context)
{
    mutex_lock(worker->mutex);
    assert(!worker->job);
    worker->job = job;
    worker->context = context;
    condition_broadcast(worker->changed);
    mutex_unlock(worker->mutex);
}

bool worker_busy(Worker *worker)
{
    mutex_lock(worker->mutex);
    bool busy = worker->job != NULL;
    mutex_unlock(worker->mutex);
    return busy;
}

bool worker_wait(Worker *worker, int timeout_ms)
{
    mutex_lock(worker->mutex);
    while (worker->job && condition_wait_ms(worker->changed, worker->mutex, timeout_ms))
        continue;
    bool finished = worker->job == NULL;
    mutex_unlock(worker->mutex);
    return finished;
}

/* Returns whether the thread was left to free the worker. */
static bool ask_to_close(Worker *worker, bool may_abandon)
{
    mutex_lock(worker->mutex);
    bool abandoned = may_abandon && worker->job;
    worker->abandoned = abandoned;
    worker->closing = true;
    condition_broadcast(worker->changed);
    mutex_unlock(worker->mutex);
    return abandoned;
}

void worker_close(Worker *worker)
{
    if (!worker)
        return;
    ask_to_close(worker, false);
    thread_join(worker->thread);
    destroy(worker);
}

void worker_abandon(Worker *worker, void *memory)
{
    Thread *thread = worker->thread;
    worker->memory = memory;
    if (ask_to_close(worker, true)) {
        thread_detach(thread);
    } else {
        thread_join(thread);
        destroy(worker);
    }
}
