/* Makes the automatic backups, on a thread of its own, while the game goes on.
 *
 * The first interval counts from the newest backup in the data folder. So a server that runs for an
 * hour a day is still backed up, and one that restarts every minute does not push its old backups
 * out. After that only the monotonic clock is used. */
#pragma once

#include "common/base/error.h"
#include "server/core/settings.h"

typedef struct BackupTimer BackupTimer;

/* `data` must outlast the timer. A store that `is_new` is first backed up after a whole interval.
 * Null on failure. */
BackupTimer *backup_timer_start(const char *data, BackupSettings settings, bool is_new,
                                Error *error);

void backup_timer_change_settings(BackupTimer *timer, BackupSettings settings);

/* Waits for a backup that is being made. `timer` may be null. */
void backup_timer_stop(BackupTimer *timer);
