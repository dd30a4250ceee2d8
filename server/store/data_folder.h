/* The folder that holds all that a server keeps. One server at a time may use it. */
#pragma once

#include "common/platform/file_lock.h"
#include "common/platform/files.h"

#define DATA_SETTINGS_FILE "witchspace.ini"
#define DATA_JOBS_FILE "jobs.ini" /* the one name for rules.jobs_file that backups know */
#define DATA_KEY_FILE "server.key"
#define DATA_BANS_FILE "bans.json"
#define DATA_MUTES_FILE "mutes.json"
#define DATA_ADMIN_SOCKET "admin.sock"
#define DATA_STORE_FILE "witchspace.db"
#define DATA_URL_FILE "store.url" /* only while the store is in PostgreSQL */
#define DATA_RECORDINGS_FOLDER "recordings"
#define DATA_BACKUPS_FOLDER "backups"
#define DATA_CONFIG_LINK "config.link" /* holds the path given with --config, for backups */

/* The folder given with --data or, if that is null, the usual one. */
bool data_folder_choose(char folder[PATH_SIZE], const char *given, Error *error);

/* Records which PostgreSQL database holds the folder's store or, with "", that SQLite does. Every
 * program that is given the folder then opens the same store as its server. */
bool data_folder_note_url(const char *folder, const char *url, Error *error);

bool data_folder_has_url(const char *folder);

/* Free the result. Null on failure. */
char *data_folder_read_url(const char *folder, Error *error);

/* Fails if no server has ever run in the folder. */
bool data_folder_find_store(char path[PATH_SIZE], const char *folder, Error *error);

/* Makes the folder if need be, and locks it until the lock is released or the process dies. */
LockResult data_folder_lock(const char *folder, FileLock **lock, Error *error);
