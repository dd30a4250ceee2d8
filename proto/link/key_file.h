/* Small text files of keys, whose first line is "KIND 1": what the file is, and its version. */
#pragma once

#include "common/platform/files.h"

enum { KEY_FILE_BYTES_MAX = 1 << 20 };

/* Sets `*body` to what follows the first line, for the caller to free, or to NULL if there is no
 * such file. A byte-order mark, CRLF and stray spaces are forgiven. */
bool key_file_read(const char *path, const char *kind, char **body, Error *error);

/* The file appears whole or not at all, and only its owner can read it. */
bool key_file_write(const char *path, const char *kind, const char *body, FileWriteMode mode,
                    Error *error);
