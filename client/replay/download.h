/* Downloads one of a server's recordings in batches, so that it never floods the link. The file
 * gets its final name only when it is complete, and never replaces an existing file. */
#pragma once

#include <stdio.h>

#include "common/platform/files.h"
#include "proto/messages/message.h"

typedef enum { DOWNLOAD_IDLE, DOWNLOAD_RUNNING, DOWNLOAD_DONE, DOWNLOAD_FAILED } DownloadState;

/* Starts as all zeros. */
typedef struct {
    DownloadState state;
    RecordingFile wanted;
    uint32_t got, asked; /* bytes */
    FILE *file;
    char path[PATH_SIZE], part_path[PATH_SIZE];
    Error error;
} Download;

void download_start(Download *download, const char *folder, const RecordingFile *wanted);

/* Stops a running download and deletes its partial file. */
void download_cancel(Download *download);

void download_receive(Download *download, const Message *message);

/* True if there is a request to be sent. */
bool download_next_request(Download *download, Message *request);
