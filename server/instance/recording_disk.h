/* The file operations behind a server's recordings. They all block, so recordings.c calls them on
 * its worker. */
#pragma once

#include "common/platform/files.h"
#include "common/platform/recording_files.h"
#include "proto/messages/message.h"

typedef struct {
    char name[RECORDING_NAME_SIZE];
    double until_s; /* on the monotonic clock, so that a step of the calendar cannot release it */
} WithheldRecording;

/* Its owner fills in the first group and zeroes the rest. */
typedef struct {
    char folder[PATH_SIZE];
    int delay_s; /* the spectators' delay: a finished recording is withheld for this long */

    FILE *file; /* the recording that is being written, or null */
    char name[RECORDING_NAME_SIZE];
    WithheldRecording *withheld;
    int withheld_count, withheld_capacity;
} RecordingDisk;

/* Deletes the oldest recordings until the rest fit in `keep_bytes`, and then starts a new one. */
bool recording_disk_begin(RecordingDisk *disk, int64_t started_s, const char *label,
                          int64_t keep_bytes, Error *error);

/* A failure ends the recording. With no recording under way, it does nothing. */
bool recording_disk_write(RecordingDisk *disk, const uint8_t *bytes, size_t size, Error *error);

void recording_disk_end(RecordingDisk *disk);

/* These three leave out whatever a delayed spectator could not yet have seen. The list
 * starts after `skip` of the newest. */
RecordingFolder recording_disk_offered(const RecordingDisk *disk);
void recording_disk_list(const RecordingDisk *disk, uint32_t skip, MsgRecordings *list);
size_t recording_disk_read(const RecordingDisk *disk, const MsgFetchRecording *request,
                           uint8_t bytes[RECORDING_BATCH_BYTES]);

void recording_disk_close(RecordingDisk *disk);
