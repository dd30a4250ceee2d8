/* What the tables of shared state need while a batch changes them. The batch holds the lock on the
 * revision, so they may read a row and then write it. */
#pragma once

#include "server/core/shared_state.h"
#include "server/store/table.h"

typedef struct {
    Database *database;
    Error *error;
    Revision revision; /* the last that was used */
    int64_t now_s;     /* when the present change was made */
} SharedWriter;

static inline Revision shared_next_revision(SharedWriter *writer)
{
    return ++writer->revision;
}
