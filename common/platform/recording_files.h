/* A folder of recordings. A server has one, and so does a player's profile. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "common/platform/files.h"

enum { STORED_NAME_SIZE = 256 };

typedef struct {
    char name[STORED_NAME_SIZE];
    int64_t bytes;
    int64_t changed_s; /* since 1970 */
    long changed_ns;
} StoredRecording;

typedef struct {
    StoredRecording *files; /* newest first; to be freed */
    int count;
} RecordingFolder;

/* The plain files that end in .wsr. A folder that is missing has none. */
RecordingFolder recording_folder_read(const char *folder);

/* Makes the folder if need be, and in it a new file named after the time and `label`. */
FILE *recording_file_create(const char *folder, int64_t unix_s, const char *label, char *name,
                            size_t name_size, Error *error);

/* The name that such a file gets, unless it is taken. */
void recording_file_name(int64_t unix_s, const char *label, char *name, size_t name_size);
