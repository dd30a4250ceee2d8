/* The records that make up a stream's message. Each is a kind, a 16-bit size and a body. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RECORD_HEADER_BYTES = 3, RECORD_STAMP_BYTES = 4 };

/* The numbers are sent. A kind that is not listed is skipped. */
typedef enum {
    RECORD_RELIABLE,
    RECORD_UNRELIABLE,
    RECORD_PING,
    RECORD_PONG,
    RECORD_CLOSE,
} RecordKind;

typedef struct {
    RecordKind kind;
    const uint8_t *body;
    size_t size;
} StreamRecord;

/* Takes the first record off a message. Returns false, and takes nothing, if the record is cut
 * short or is the wrong size for its kind. */
bool stream_record_read(StreamRecord *record, const uint8_t **message, size_t *size);

/* `out` must have room for the header and the body. Returns their size. */
size_t stream_record_write(StreamRecord record, uint8_t *out);
