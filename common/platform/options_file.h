/* A table of options as an INI file, and as a page of the manual. */
#pragma once

#include <stdio.h>

#include "common/base/options.h"

/* Sets what the file names. If it has mistakes, the problem gives the file and line of the first.
 */
bool options_read_file(const OptionTable *table, void *values, const char *path, Error *error);

/* Goes on past lines that are wrong, and tells of the first in `mistake`, which is otherwise left
 * alone. False only if the file cannot be read. */
bool options_salvage_file(const OptionTable *table, void *values, const char *path, Error *mistake,
                          Error *error);

/* Writes every option under its help. One that is at its default is commented out. */
void options_write_ini(const OptionTable *table, const void *values, FILE *file);

/* A Markdown table for each section. */
void options_write_manual(const OptionTable *table, FILE *file);
