/* Downloads one of a server's recordings in batches, so that it never floods the link. The file
 * gets its final name only when it is complete, and never replaces an existing file. */
#pragma once

#include <stdio.h>

#include "common/platform/files.h"
#include "proto/messages/message.h"

typedef enum { FETCH_IDLE, FETCH_RUNNING, FETCH_DONE, FETCH_FAILED } FetchState;

/* Starts as all zeros. */
typedef struct {
    FetchState state;
    RecordingFile wanted;
    uint32_t got, asked; /* bytes */
    FILE *file;
    char path[PATH_SIZE], part_path[PATH_SIZE];
    Error error;
} Fetch;

void fetch_start(Fetch *fetch, const char *folder, const RecordingFile *wanted);

/* Stops a running download and deletes its partial file. */
void fetch_cancel(Fetch *fetch);

void fetch_hear(Fetch *fetch, const Message *message);

/* True if there is a request to be sent. */
bool fetch_next_request(Fetch *fetch, Message *request);
