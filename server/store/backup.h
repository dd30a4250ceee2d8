/* A backup is a folder with a copy of the store, the server's key, the bans, the mutes and the
 * settings. It takes its name only when it is whole.
 *
 * Making one only reads the data folder, so any process or thread may do it beside a running
 * server. The store is copied as it stood at one commit. */
#pragma once

#include <time.h>

#include "common/platform/files.h"

#define BACKUP_AUTOMATIC "auto"

/* A path not yet in use, such as DATA/backups/auto-2026-03-01T120000Z. */
bool backup_choose_path(char path[PATH_SIZE], const char *data, const char *kind, time_t now,
                        Error *error);

/* There must be nothing at `path` yet. */
bool backup_make(const char *data, const char *path, Error *error);

/* When the newest automatic backup was made, or 0. */
time_t backup_newest_time(const char *data);

/* Deletes all but the newest `keep` automatic backups, and any that a crash left unfinished. */
void backup_rotate(const char *data, int keep);

/* Checks a backup and puts it in place. What it replaces is kept as a backup itself, at `kept`,
 * which is left empty if there was nothing. The caller must hold the data folder's lock. */
bool backup_restore(const char *data, const char *path, char kept[PATH_SIZE], Error *error);

/* Says where the settings are, if they are not in the data folder; null if they are. */
bool backup_note_settings(const char *data, const char *config, Error *error);
