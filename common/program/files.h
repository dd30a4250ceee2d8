/* The folders and small files that the programs keep. */
#pragma once

#include <stddef.h>

#include "common/problem.h"

enum { PATH_SIZE = 4096 };

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, Problem *problem);

/* `name` within the user's XDG data folder, which is usually ~/.local/share. */
bool path_in_user_data(char path[PATH_SIZE], const char *name, Problem *problem);

/* Makes a folder and any missing parents, for their owner alone. */
bool folder_create(const char *path, Problem *problem);

/* A whole file, with a terminator added, to be freed. Null if it cannot be read. */
char *file_read(const char *path, size_t size_max, Problem *problem);

/* After a crash or a full disk, the file is either the old one or the new one. */
bool file_replace(const char *path, const char *text, Problem *problem);
