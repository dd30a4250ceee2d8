/* The server's end of --status-pipe. A worker does the writing, so a parent that stops reading
 * cannot hold up the game. */
#pragma once

#include "common/base/error.h"
#include "proto/control/server_status.h"

typedef struct StatusPipe StatusPipe;

/* Call it before opening any file. Returns null if the parent gave us no pipe. */
StatusPipe *status_pipe_open(Error *error);

/* Sends the status if it has changed. It does nothing while an earlier one is still being written,
 * so call it regularly. */
void status_pipe_update(StatusPipe *pipe, const ServerStatus *status);

/* Sends the last status, waiting briefly for it to be written. */
void status_pipe_close(StatusPipe *pipe, const ServerStatus *last);
