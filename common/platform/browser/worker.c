/* A page has no threads, and its files are in memory. So a job is done as soon as it is given. */
#include "common/platform/worker.h"

#include <stdlib.h>

#include "common/base/util.h"

struct Worker {
    char unused;
};

Worker *worker_open(UNUSED Error *error)
{
    return allocate(1, sizeof(Worker));
}

void worker_run(UNUSED Worker *worker, WorkerJob *job, void *context)
{
    job(context);
}

bool worker_busy(UNUSED Worker *worker)
{
    return false;
}

bool worker_wait(UNUSED Worker *worker, UNUSED int timeout_ms)
{
    return true;
}

void worker_close(Worker *worker)
{
    free(worker);
}

void worker_abandon(Worker *worker, void *memory)
{
    free(memory);
    free(worker);
}
