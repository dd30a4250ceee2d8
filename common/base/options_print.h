/* Writes a table of options as an INI file, or as a page of the manual. */
#pragma once

#include "common/base/options.h"
#include "common/base/text_buffer.h"

/* Writes every option under its help. One that is at its default is commented out. */
void options_write_ini(const OptionTable *table, const void *values, TextBuffer *output);

/* A Markdown table for each section. */
void options_write_manual(const OptionTable *table, TextBuffer *output);
