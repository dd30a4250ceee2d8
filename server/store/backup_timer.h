/* Automatic backups, made on a worker thread while the game goes on.
 *
 * The interval counts from the newest one in the data folder, so a server that runs for an hour a
 * day is backed up, and one that restarts every minute does not push its old backups out. */
#pragma once

#include <uv.h>

#include "common/platform/files.h"
#include "server/core/settings.h"

typedef struct {
    const char *data;
    const BackupSettings *settings;
    uv_timer_t timer;
    time_t last;

    bool working; /* and so the rest is the worker's */
    uv_work_t work;
    int keep;
    bool made;
    char path[PATH_SIZE];
    Error error;
} BackupTimer;

/* `data` and `settings` must outlast the loop, which finishes any backup before it ends. A store
 * that `is_new` has nothing worth keeping until an interval has passed. */
void backup_timer_start(BackupTimer *backups, uv_loop_t *loop, const char *data,
                        const BackupSettings *settings, bool is_new);
