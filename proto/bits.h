/* A stream of bit fields, least significant bit first.
 *
 * One description of a record both writes and reads it: every call takes a field's value and
 * returns it, or the value that was read. A stream that runs out, or meets a value out of range,
 * fails and yields zeros from then on, so one check at the end is enough. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *out; /* NULL when reading */
    const uint8_t *in;
    size_t size; /* bytes */
    size_t at;   /* bytes done */
    uint64_t pending;
    int pending_bits;
    bool failed;
} Bits;

Bits bits_writer(uint8_t *bytes, size_t size);
Bits bits_reader(const uint8_t *bytes, size_t size);

static inline bool bits_reading(const Bits *bits)
{
    return bits->out == NULL;
}

/* `width` is at most 32. A writer keeps only the value's low bits. */
uint32_t bits_field(Bits *bits, uint32_t value, int width);

/* Two's complement. */
int32_t bits_signed(Bits *bits, int32_t value, int width);

/* A field that must be below `limit`, in as few bits as that needs. */
uint32_t bits_below(Bits *bits, uint32_t value, uint32_t limit);

bool bits_flag(Bits *bits, bool value);

/* Ends the stream on a byte boundary. Returns its size, or 0 if it failed or bytes are left over.
 */
size_t bits_finish(Bits *bits);

/* How many bits it takes to write `value`. */
static inline int bits_needed(uint32_t value)
{
    return value ? 32 - __builtin_clz(value) : 0;
}
