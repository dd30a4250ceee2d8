#include "proto/codec/envelope.h"

#include "proto/codec/limits.h"
#include "proto/codec/wire.h"

typedef struct {
    uint16_t tick;
    size_t size;
    uint8_t *bytes;
} Envelope;

static void describe_envelope(Wire *wire, void *value)
{
    Envelope *envelope = value;
    WIRE_INT(wire, envelope->tick, 0, UINT16_MAX);
    wire_blob(wire, envelope->bytes, &envelope->size, PAYLOAD_BYTES_MAX);
}

size_t envelope_encode(uint16_t tick, CodeFields code, void *fields, uint8_t *out, size_t capacity)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    Bits bits = bits_writer(bytes, sizeof bytes);
    code(&bits, fields);
    Envelope envelope = {tick, bits_finish(&bits), bytes};
    return envelope.size ? wire_encode(describe_envelope, &envelope, out, capacity) : 0;
}

bool envelope_decode(uint16_t *tick, CodeFields code, void *fields, const uint8_t *in, size_t size)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    Envelope envelope = {.bytes = bytes};
    if (!wire_decode(describe_envelope, &envelope, in, size))
        return false;
    *tick = envelope.tick;
    Bits bits = bits_reader(bytes, envelope.size);
    code(&bits, fields);
    return bits_finish(&bits) > 0;
}
