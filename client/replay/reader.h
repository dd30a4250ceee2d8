/* A recording's file, read a chunk at a time.
 *
 * Opening goes through it once, to find where it ends or is cut off and to index its keys. Only
 * that index is kept: a few bytes for every two seconds, and for every kill. */
#pragma once

#include <stdio.h>

#include "common/problem.h"
#include "proto/recording/tape.h"

typedef struct {
    Tick tick;
    int64_t offset;
    uint32_t hits; /* from here to the next key */
} KeyPlace;

typedef struct {
    FILE *file;
    int64_t offset, end; /* of the next chunk, and of the last whole one */
    Tick length;         /* the tick of the last still */
    KeyPlace *keys;
    Tick *kills;
    int key_count, key_capacity, kill_count, kill_capacity;

    ChunkHeader chunk; /* the one just read */
    uint8_t *body;
} Reader;

/* Fails for anything but a recording with at least one still. */
bool reader_open(Reader *reader, const char *path, Problem *problem);
void reader_close(Reader *reader);

/* Goes to the last key at or before `tick`, or else the first. */
void reader_seek(Reader *reader, Tick tick);

/* False at the end. */
bool reader_next(Reader *reader);
