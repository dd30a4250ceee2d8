/* Copies a whole store between a data folder's SQLite file and PostgreSQL. */
#pragma once

#include "common/base/text_buffer.h"

typedef enum { COPY_TO_POSTGRES, COPY_TO_SQLITE } CopyDirection;

/* The server's key goes too. The original is read as of one commit. The destination must hold no
 * commanders and no results, and gets everything or nothing. */
bool store_copy(const char *folder, const char *url, CopyDirection direction, TextBuffer *report,
                Error *error);
