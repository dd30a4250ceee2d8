/* The server process. It puts an instance on a libuv loop, and adds what a process has around it:
 * the UDP port, signals, settings, backups, discovery, the admin socket and metrics.
 *
 * While the instance is idle there are no ticks, and the loop sleeps until a packet arrives. */
#pragma once

#include "common/platform/files.h"
#include "server/host/settings_source.h"
#include "server/host/status_pipe.h"

typedef struct {
    char folder[PATH_SIZE];
    SettingsSource source;
    bool exit_with_stdin;
    StatusPipe *status_pipe; /* null if no parent is listening */
} HostOptions;

/* Serves until it is told to stop. Returns false if it could not start. */
bool host_run(const HostOptions *options, const Settings *settings, Error *error);
