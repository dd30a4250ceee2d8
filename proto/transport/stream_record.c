#include "proto/transport/stream_record.h"

#include <string.h>

#include "proto/link/seal.h"

static bool size_suits_kind(const StreamRecord *record)
{
    switch (record->kind) {
    case RECORD_RELIABLE:
    case RECORD_UNRELIABLE:
        return record->size >= 1 && record->size <= SEALED_BYTES_MAX;
    case RECORD_PING:
    case RECORD_PONG:
        return record->size == RECORD_STAMP_BYTES;
    case RECORD_CLOSE:
        return record->size == 1;
    }
    return true;
}

bool stream_record_read(StreamRecord *record, const uint8_t **message, size_t *size)
{
    if (*size < RECORD_HEADER_BYTES)
        return false;
    const uint8_t *header = *message;
    *record = (StreamRecord){.kind = header[0],
                             .body = header + RECORD_HEADER_BYTES,
                             .size = (size_t)header[1] << 8 | header[2]};
    size_t whole = RECORD_HEADER_BYTES + record->size;
    if (whole > *size || !size_suits_kind(record))
        return false;
    *message += whole;
    *size -= whole;
    return true;
}

size_t stream_record_write(StreamRecord record, uint8_t *out)
{
    out[0] = (uint8_t)record.kind;
    out[1] = (uint8_t)(record.size >> 8);
    out[2] = (uint8_t)record.size;
    memcpy(out + RECORD_HEADER_BYTES, record.body, record.size);
    return RECORD_HEADER_BYTES + record.size;
}
