/* Files and memory for a test, all cleared away when the test program exits. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"

/* A formatted string that is freed at exit. */
const char *scratch_text(const char *format, ...) PRINTF_LIKE(1);

/* A new, empty folder. */
const char *scratch_folder(void);

/* Writes a file in `folder`, and returns its path. */
const char *scratch_write(const char *folder, const char *name, const char *text);

/* A whole file as text. The test fails if it cannot be read. */
const char *scratch_read(const char *path);

/* A stream for code that prints. The second closes it, and returns all that was printed. */
typedef struct {
    FILE *file;
    const char *path;
} ScratchStream;
ScratchStream scratch_stream_open(void);
const char *scratch_stream_close(ScratchStream stream);

/* How many files and folders a folder holds. */
int scratch_count(const char *folder);

/* Makes `path` a symbolic link to `target`. */
void scratch_link(const char *path, const char *target);

/* Edits a SQLite file, as a host might by hand. */
void scratch_sql(const char *path, const char *sql);
