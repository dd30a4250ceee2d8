/* The folders and small files that the programs keep. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

enum { PATH_SIZE = 4096 };

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, Error *error);

/* `name` within the user's XDG data folder, which is usually ~/.local/share. */
bool path_in_user_data(char path[PATH_SIZE], const char *name, Error *error);

/* False only if it is certainly not there. */
bool path_exists(const char *path);

/* Makes a folder and any missing parents, for their owner alone. */
bool folder_create(const char *path, Error *error);

/* Removes a folder and all that is in it, as far as it can. It follows no links. */
void folder_remove(const char *path);

/* A whole file, with a terminator added, to be freed. Null if it cannot be read. */
char *file_read(const char *path, size_t size_max, Error *error);

/* Waits until a file's bytes, or a folder's list of names, would survive a power cut. */
bool path_sync(const char *path, Error *error);

/* Replaces any file at `to`, in one step that survives a power cut. */
bool path_rename(const char *from, const char *to, Error *error);

typedef enum { FILE_REPLACE, FILE_KEEP_EXISTING } FileWriteMode;

/* The file appears whole or not at all, whatever crashes or fills up. Only its owner can read it.
 */
bool file_write(const char *path, const char *text, FileWriteMode mode, Error *error);

static inline bool file_replace(const char *path, const char *text, Error *error)
{
    return file_write(path, text, FILE_REPLACE, error);
}
