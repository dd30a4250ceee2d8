/* A file, a pipe or standard input, read without waiting for more to arrive. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

typedef struct InputStream InputStream;

typedef enum { INPUT_READ, INPUT_WAITING, INPUT_ENDED, INPUT_FAILED } InputStatus;

/* The path "-" is standard input. On failure it returns null, and the error is the system's reason
 * alone, for the caller to put in context. The same holds for a read. */
InputStream *input_stream_open(const char *path, Error *error);

/* `*count` is 0 unless the result is INPUT_READ. */
InputStatus input_stream_read(InputStream *stream, char *bytes, size_t size, size_t *count,
                              Error *error);

void input_stream_close(InputStream *stream);
