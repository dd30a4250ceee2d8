/* Reads a recording's file a chunk at a time.
 *
 * Opening scans the file once, to find where it ends or is cut off and to index its keyframes. Only
 * the index stays in memory: a few bytes for every two seconds and for every kill. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"
#include "proto/recording/recording_writer.h"

typedef struct {
    Tick tick;
    int64_t offset;
    uint32_t hits; /* from here to the next keyframe */
} Keyframe;

typedef struct {
    FILE *file;
    int64_t offset, end; /* of the next chunk, and of the last whole one */
    Tick length;         /* the tick of the last frame */
    Keyframe *keys;
    Tick *kills;
    int key_count, key_capacity, kill_count, kill_capacity;

    ChunkHeader chunk; /* the one just read */
    uint8_t *body;
} RecordingReader;

/* Fails unless the file is a recording with at least one frame. */
bool recording_reader_open(RecordingReader *reader, const char *path, Error *error);
void recording_reader_close(RecordingReader *reader);

/* Seeks to the last keyframe at or before `tick`, or else to the first keyframe. */
void recording_reader_seek(RecordingReader *reader, Tick tick);

/* False at the end. */
bool recording_reader_next(RecordingReader *reader);
