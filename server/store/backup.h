/* A backup is a folder with a copy of the store, the server's key, the bans, the mutes and the
 * settings. It is built under a temporary name, so one that has its real name is complete.
 *
 * Making one only reads the data folder, so any process or thread may do it beside a running
 * server. The store is copied as it stood at one commit. */
#pragma once

#include "common/platform/files.h"

#define BACKUP_UNFINISHED ".unfinished" /* the end of the temporary name */

/* Finds a path that is not in use, such as DATA/backups/KIND-2026-03-01T120000Z. */
bool backup_choose_path(char path[PATH_SIZE], const char *data, const char *kind, int64_t unix_s,
                        Error *error);

/* There must be nothing at `path` yet. */
bool backup_make(const char *data, const char *path, Error *error);

/* The same, for an automatic backup, which records its place in their sequence. */
bool backup_make_numbered(const char *data, const char *path, int number, Error *error);

/* 0 if it has no number. */
int backup_number(const char *path);

/* Deletes the files that a backup is made of, and then its folder if that leaves it empty. */
void backup_remove(const char *path);

/* Checks a backup and puts it in place. What it replaces is kept as a backup itself, at `kept`,
 * which is left empty if there was nothing. The caller must hold the data folder's lock. */
bool backup_restore(const char *data, const char *path, char kept[PATH_SIZE], Error *error);

/* Records where the settings file is, so that backups can include it. `config` is null if it is in
 * the data folder. */
bool backup_note_settings(const char *data, const char *config, Error *error);
