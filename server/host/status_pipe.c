#include "server/host/status_pipe.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/process.h"
#include "common/platform/worker.h"

enum { CLOSE_TIMEOUT_MS = 1000 };

struct StatusPipe {
    Worker *worker;
    char *line; /* the latest that was given to the worker */
};

StatusPipe *status_pipe_open(Error *error)
{
    if (!process_has_parent_pipe()) {
        error_set(error, "--status-pipe needs a pipe on file descriptor 3");
        return NULL;
    }
    Worker *worker = worker_open(error);
    if (!worker)
        return NULL;
    StatusPipe *pipe = allocate(1, sizeof *pipe);
    pipe->worker = worker;
    return pipe;
}

/* A failure means that the parent has gone, and there is nobody left to tell. */
static void write_line(void *line)
{
    process_tell_parent(line);
}

void status_pipe_update(StatusPipe *pipe, const ServerStatus *status)
{
    if (worker_busy(pipe->worker))
        return;
    char *line = server_status_encode(status);
    bool changed = !pipe->line || strcmp(line, pipe->line) != 0;
    free(pipe->line);
    pipe->line = line;
    if (changed)
        worker_run(pipe->worker, write_line, line);
}

void status_pipe_close(StatusPipe *pipe, const ServerStatus *last)
{
    if (worker_wait(pipe->worker, CLOSE_TIMEOUT_MS)) {
        status_pipe_update(pipe, last);
        worker_wait(pipe->worker, CLOSE_TIMEOUT_MS);
    }
    worker_abandon(pipe->worker, pipe->line);
    free(pipe);
}
