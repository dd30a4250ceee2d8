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
    size_t at;   /* bytes written or read so far */
    uint64_t pending;
    unsigned pending_bits; /* under 64 */
    bool failed;
} Bits;

Bits bits_writer(uint8_t *bytes, size_t size);
Bits bits_reader(const uint8_t *bytes, size_t size);

static inline bool bits_reading(const Bits *bits)
{
    return bits->out == NULL;
}

/* How many bits it takes to write `value`. */
static inline int bits_needed(uint32_t value)
{
    return value ? 32 - __builtin_clz(value) : 0;
}

/* Writes the low `count` bytes of `value`, and returns `count`. */
size_t bits_store_bytes(uint8_t *out, uint64_t value, size_t count);

/* Writes out the whole bytes of `pending`, which a writer does by itself when that is full. After
 * a call at the top of a hot loop, the compiler knows that the next 56 bits need no check. */
static inline void bits_spill(Bits *bits)
{
    if (bits_reading(bits))
        return;
    size_t count = bits->pending_bits / 8, room = bits->size - bits->at;
    if (__builtin_expect(room >= sizeof bits->pending, true)) {
        uint8_t *out = bits->out + bits->at;
        uint64_t pending = bits->pending;
#pragma GCC unroll 8
        for (size_t i = 0; i < sizeof pending; i++) /* which compiles to one store */
            out[i] = (uint8_t)(pending >> 8 * i);
        bits->at += count;
    } else {
        bits->failed |= room < count;
        bits->at += bits_store_bytes(bits->out + bits->at, bits->pending, room < count ? 0 : count);
    }
    bits->pending >>= 8 * count;
    bits->pending_bits %= 8;
}

/* Reads bytes into `pending` until it holds a field of this width. */
static inline void bits_fill(Bits *bits, int width)
{
    for (; bits->pending_bits < (unsigned)width; bits->pending_bits += 8) {
        bits->failed |= bits->at == bits->size;
        if (!bits->failed)
            bits->pending |= (uint64_t)bits->in[bits->at++] << bits->pending_bits;
    }
}

/* `width` is at most 32. A writer keeps only the value's low bits. */
static inline uint32_t bits_field(Bits *bits, uint32_t value, int width)
{
    uint32_t mask = (uint32_t)((1ULL << width) - 1);
    if (bits_reading(bits)) {
        bits_fill(bits, width);
        value = bits->failed ? 0 : (uint32_t)bits->pending & mask;
        bits->pending >>= width;
        bits->pending_bits -= width;
        return value;
    }
    if (bits->pending_bits >= 64U - width)
        bits_spill(bits);
    bits->pending |= (uint64_t)(value & mask) << bits->pending_bits;
    bits->pending_bits += width;
    return value & mask;
}

/* Two's complement. */
static inline int32_t bits_signed(Bits *bits, int32_t value, int width)
{
    int64_t sign = 1LL << (width - 1);
    return (int32_t)((bits_field(bits, (uint32_t)value, width) ^ sign) - sign);
}

/* A field that must be below `limit`, in as few bits as that needs. */
static inline uint32_t bits_below(Bits *bits, uint32_t value, uint32_t limit)
{
    value = bits_field(bits, value, bits_needed(limit - 1));
    bits->failed |= value >= limit;
    return bits->failed ? 0 : value;
}

/* A field of a fixed width that must be from `low` to `high`. A failed stream yields `low`. */
static inline uint32_t bits_within(Bits *bits, uint32_t value, int width, uint32_t low,
                                   uint32_t high)
{
    value = bits_field(bits, value, width);
    bits->failed |= value < low || value > high;
    return bits->failed ? low : value;
}

static inline uint8_t bits_byte(Bits *bits, uint32_t value)
{
    return (uint8_t)bits_field(bits, value, 8);
}

static inline bool bits_flag(Bits *bits, bool value)
{
    return bits_field(bits, value, 1);
}

/* For a field that is usually zero: a flag, and then the field only if it is not zero. */
static inline uint32_t bits_rare(Bits *bits, uint32_t value, int width)
{
    return bits_flag(bits, value != 0) ? bits_field(bits, value, width) : 0;
}

/* Ends the stream on a byte boundary; a writer holds bytes back until then. Returns its size, or 0
 * if it failed or bytes are left over.
 */
size_t bits_finish(Bits *bits);
