/* Reads a table of options from an INI file. */
#pragma once

#include "common/base/options.h"
#include "common/base/text_buffer.h"

typedef struct {
    Error mistake;       /* the first line that was refused, with its number; or empty */
    TextBuffer warnings; /* a line for each value that a comment seems to cut short */
} OptionsReport;

/* Sets what the file names, and skips the lines that it refuses. Returns false only if the file
 * cannot be read. The caller frees the report's warnings either way. */
bool options_read_file(const OptionTable *table, void *values, const char *path,
                       OptionsReport *report, Error *error);
