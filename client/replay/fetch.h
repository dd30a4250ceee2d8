/* Fetches one of a server's recordings, a batch at a time, so that it never floods the link. The
 * file takes its name only once it is whole, and never the place of one that is there already. */
#pragma once

#include <stdio.h>

#include "common/program/files.h"
#include "proto/messages/message.h"

typedef enum { FETCH_IDLE, FETCH_RUNNING, FETCH_DONE, FETCH_FAILED } FetchState;

/* Starts as all zeros. */
typedef struct {
    FetchState state;
    RecordingFile wanted;
    uint32_t got, asked; /* bytes */
    FILE *file;
    char path[PATH_SIZE], part_path[PATH_SIZE];
    Problem problem;
} Fetch;

void fetch_start(Fetch *fetch, const char *folder, const RecordingFile *wanted);

/* Gives up any that is running, and leaves no part of it behind. */
void fetch_cancel(Fetch *fetch);

void fetch_hear(Fetch *fetch, const Message *message);

/* True if there is a request to be sent. */
bool fetch_next_request(Fetch *fetch, Message *request);
