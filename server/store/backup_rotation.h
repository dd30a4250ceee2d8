/* The automatic backups in a data folder, which are named backups/auto-TIME.
 *
 * The calendar clock can be wrong, so the time in a name does not say which backup is the newest.
 * Each one holds a number instead, one higher than any before it. Those from version 0.1 have none,
 * and count as older than all that do. */
#pragma once

#include "common/platform/files.h"

/* Makes the next backup, at `path`, and then deletes all but the newest `keep`. */
bool backup_rotate(const char *data, int keep, int64_t unix_s, char path[PATH_SIZE], Error *error);

enum { BACKUP_AGE_UNKNOWN = -1 };

/* How long ago the newest was made. It is unknown if there is none or its date is in the future. */
int64_t backup_newest_age_s(const char *data, int64_t unix_s);
