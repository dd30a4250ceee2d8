/* A background thread that runs one job at a time, for work that would block the caller.
 *
 * Use it instead of libuv's thread pool. That pool starts its threads on first use and aborts the
 * process if it cannot, and a process cannot exit while a job is running there. A worker starts its
 * thread when it is opened, and needs no event loop: its owner polls it. */
#pragma once

#include "common/base/error.h"

typedef struct Worker Worker;
typedef void WorkerJob(void *context);

/* Returns null if the thread cannot be started. */
Worker *worker_open(Error *error);

/* The worker must not be busy. Whatever the job uses belongs to it until worker_busy is false. */
void worker_run(Worker *worker, WorkerJob *job, void *context);

bool worker_busy(Worker *worker);

/* Waits up to `timeout_ms` for the job to finish, and returns whether it has. */
bool worker_wait(Worker *worker, int timeout_ms);

/* Waits for the job, however long it takes. Takes null too. */
void worker_close(Worker *worker);

/* Closes the worker without waiting. `memory`, which may be null, is freed once the job has
 * finished. The job must use nothing else that the caller might free. */
void worker_abandon(Worker *worker, void *memory);
